package cli

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/ptytest"
)

// withState returns a terminal whose programs share one state folder.
func withState(t *testing.T) ptytest.Options {
	options := roomy
	options.Dir, options.Env = t.TempDir(), []string{"XDG_STATE_HOME=" + t.TempDir()}
	return options
}

// ask prints an expression, and waits for its value. The number of the question makes each answer new.
func ask(s *ptytest.Session, question int, expression string, want int) {
	s.Send(fmt.Sprintf(":print %s + %d000000", expression, question), ptytest.Enter)
	s.WaitFor(fmt.Sprint(question*1_000_000 + want))
}

func TestResumeBringsBackARunHoweverItEnded(t *testing.T) {
	t.Parallel()
	for name, leave := range map[string]func(*ptytest.Session){
		"q":         func(s *ptytest.Session) { s.Send("q") },
		"a hang-up": func(s *ptytest.Session) { s.Signal(syscall.SIGHUP) },
		"kill -9":   func(s *ptytest.Session) { s.Signal(syscall.SIGKILL) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			options := withState(t)
			s := startPaused(t, options, "ecs-sandbox", "playground", "--seed", "5")
			s.Send(".......:set Player.Speed.value = 777", ptytest.Enter, "...,")
			waitForFrame(s, 9)
			ask(s, 1, "Player.Speed.value", 777)
			leave(s)
			s.Wait()

			s = ptytest.Start(t, options, "ecs-sandbox", "resume")
			waitForFrame(s, 9)
			s.WaitFor("paused")
			ask(s, 2, "Player.Speed.value", 777)
			s.Send("$")
			waitForFrame(s, 10)
			quit(t, s)
			list := prepare(t, "ecs-sandbox", "resume", "--list")
			list.Env = append(list.Env, options.Env...)
			if got := succeed(t, list); !strings.HasPrefix(got, "1  playground  frame 10,") || strings.Count(got, "\n") != 1 {
				t.Errorf("the list is %q", got)
			}
		})
	}
}

func TestTheMenuHasTheRunThatWasLeftForAnother(t *testing.T) {
	t.Parallel()
	s := startPaused(t, withState(t), "ecs-sandbox", "playground")
	s.Send("...:set Player.Speed.value = 777", ptytest.Enter)
	ask(s, 1, "Player.Speed.value", 777)
	openTheSecondSim(s)
	openTheLatestRun(s, "playground @3")
	waitForFrame(s, 3)
	ask(s, 2, "Player.Speed.value", 777)
	quit(t, s)
}

const (
	ctrlO   = "\x0f"
	homeKey = "\x1b[H"
	endKey  = "\x1b[F"
)

func openTheSecondSim(s *ptytest.Session) {
	s.Send(ctrlO)
	s.WaitFor("Choose")
	s.Send(homeKey, ptytest.Down, ptytest.Down, ptytest.Enter)
	s.WaitUntil("the other sim", func(screen string) bool { return frameOf(screen) >= 0 && strings.Contains(screen, "bounce") })
}

func openTheLatestRun(s *ptytest.Session, name string) {
	s.Send(ctrlO)
	s.WaitFor("Choose")
	s.Send(endKey)
	s.WaitFor("Earlier runs", name)
	s.Send(ptytest.Enter)
}

func TestAStateFolderThatCannotBeWrittenGivesOneNotice(t *testing.T) {
	t.Parallel()
	options := roomy
	options.Env = []string{"XDG_STATE_HOME=" + filepath.Join(os.DevNull, "state")}
	s := startPaused(t, options, "ecs-sandbox", "playground")
	s.WaitFor("not being kept")
	openTheSecondSim(s)
	s.Send(":goto 70", ptytest.Enter)
	waitForFrame(s, 70)
	if screen := s.Screen(); strings.Contains(screen, "not being kept") {
		t.Errorf("the notice came again:\n%s", screen)
	}
	quit(t, s)
}

// arena spawns some extras before its Boss, whose id therefore depends on their number.
func arena(extras int) string {
	return fmt.Sprintf(`import { addStartupSystem, Commands, defineComponent, defineSystem } from 'esengine'
const Health = defineComponent('Health', { value: 0 })
addStartupSystem(defineSystem([Commands()], commands => {
  for (let i = 0; i < %d; i++) commands.spawn('Extra' + i).insert(Health, {})
  commands.spawn('Boss').insert(Health, {})
  commands.spawn('Version%[1]d').insert(Health, {})
}))
`, extras)
}

// The model is the frame and the Boss's health, which nothing but a step or an edit may change.
func TestARandomWalkLosesNoEditAndNoFrame(t *testing.T) {
	t.Parallel()
	const steps = 24
	random, options := rand.New(rand.NewPCG(12, 0)), withState(t)
	script := filepath.Join(options.Dir, "arena.ts")
	frame, health, extras := 0, 0, 0
	write(t, script, arena(extras))
	s := startPaused(t, options, "ecs-sandbox", script)
	for step, roll := range random.Perm(steps) {
		switch roll % 6 {
		case 0:
			frames := 1 + random.IntN(20)
			s.Send(strings.Repeat(".", frames))
			frame += frames
		case 1:
			health = 1 + random.IntN(999)
			s.Send(fmt.Sprint(":set Boss.Health.value = ", health), ptytest.Enter)
		case 2:
			extras++
			write(t, script, arena(extras))
			s.WaitFor(fmt.Sprint("Version", extras))
		case 3:
			s.Send(":save arena.esscene", ptytest.Enter)
			s.WaitFor("saved")
		case 4:
			openTheSecondSim(s)
			openTheLatestRun(s, fmt.Sprint("arena.ts @", frame))
		case 5:
			s.Signal(syscall.SIGKILL)
			s.Wait()
			s = ptytest.Start(t, options, "ecs-sandbox", "resume")
		}
		waitForFrame(s, frame)
		ask(s, step+1, "Boss.Health.value", health)
	}
	quit(t, s)
}
