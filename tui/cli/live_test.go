package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/ptytest"
)

// walker shows where its player is, which the D key changes.
const walker = `import { addStartupSystem, addSystem, Commands, defineSystem, Input, Mut, Query, Res, Text, Transform } from 'esengine'

addStartupSystem(defineSystem([Commands()], commands => {
  commands.spawn().insert(Transform, {}).insert(Text, {})
}))

addSystem(defineSystem([Res(Input), Query(Mut(Transform), Mut(Text))], (input, players) => {
  for (const [, transform, text] of players) {
    if (input.isKeyDown('KeyD')) transform.position.x += 1
    text.content = 'x=' + transform.position.x + ';'
  }
}, { name: 'walk' }))
`

func writeWalker(t *testing.T) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "walker.ts")
	write(t, path, walker)
	return path
}

func TestTheDKeyMovesAScriptsPlayer(t *testing.T) {
	t.Parallel()
	options := roomy
	options.Kitty = true
	s := ptytest.Start(t, options, "ecs-sandbox", writeWalker(t))
	s.WaitFor("x=0;")
	s.Send(ptytest.KittyDown('d'))
	s.WaitUntil("the player to move", func(screen string) bool {
		return strings.Contains(screen, "x=") && !strings.Contains(screen, "x=0;")
	})
	quit(t, s)
}

func TestEditingBreakingAndMendingARunningScript(t *testing.T) {
	t.Parallel()
	path := writeWalker(t)
	s := startPaused(t, roomy, "ecs-sandbox", path)
	s.Send("d.....")
	s.WaitFor("frame 5", "x=5;")

	write(t, path, strings.Replace(walker, "+= 1", "+= 3", 1))
	s.WaitFor("frame 5", "x=15;")

	// Some editors save by renaming.
	write(t, path+".new", strings.Replace(walker, "+= 1", "+= )", 1))
	if err := os.Rename(path+".new", path); err != nil {
		t.Fatal(err)
	}
	s.WaitFor("walker.ts:9:")
	s.Send(".")
	s.WaitFor("frame 6", "x=18;")

	write(t, path, strings.Replace(walker, "+= 1", "+= 10", 1))
	s.WaitFor("frame 6", "x=60;")
	quit(t, s)
}

func TestRecordedPlayVerifiesEvenWhenCutOff(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "play.esrec")
	s := ptytest.Start(t, roomy, "ecs-sandbox", "playground", "--record", path)
	for _, input := range []string{"d", " ", ptytest.Click(20, 10), "w", ptytest.Click(40, 20), "L"} {
		waitForMoreFrames(s, 6)
		s.Send(input)
	}
	s.Send("p,,,>>:set Player.Speed.value = 7 * 111", ptytest.Enter, ":disable chase", ptytest.Enter, ":print 6 * 7000", ptytest.Enter)
	s.WaitFor("42000")
	s.Send("pa")
	waitForMoreFrames(s, 40)
	quit(t, s)

	recording := read(t, path)
	for _, want := range []string{"KeyD", "MouseLeft", "777", "chase"} {
		if !strings.Contains(recording, want) {
			t.Errorf("no %s in the recording:\n%s", want, recording)
		}
	}
	for _, cut := range []int{0, 1, 7, 40} {
		write(t, path, recording[:len(recording)-cut])
		succeed(t, prepare(t, "ecs-sandbox", "replay", path, "--verify"))
	}

	s = startPaused(t, roomy, "ecs-sandbox", "replay", path)
	s.Send("$:print Player.Speed.value * 1000", ptytest.Enter)
	s.WaitFor("777000")
}
