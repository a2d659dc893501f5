package debugger_test

import (
	"os"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/command"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/debugger"
)

// Commit 3d46808 wrote this sample.
var sharedSample = inRepository("testdata", "recordings", "shared.esrec")

func TestASharedFileOpensWhereItWasShared(t *testing.T) {
	origin, path := pondOrigin, fileWith(t, "")
	origin.Files, origin.Entry = fstest.MapFS{"src/main.ts": {Data: []byte("// \"été\"\n")}}, "."
	sender := sitWith(t, debugger.Options{Build: pond, Frames: pondFrames, Origin: origin},
		"goto 2", "set Freddy.Frog.stride = 3", "goto 8", "break event Splash", "watch Freddy.Frog", "goto 4 after hop")
	freddy := sender.World().Find("Freddy")
	_, err := sender.Do(t.Context(), command.Share{File: path, Note: "Why so far?\x1b[2J", Selected: freddy})
	noError(t, err)
	noError(t, readBack(t, path).Verify(t.Context(), pond, nil))

	for _, path := range []string{path, sharedSample} {
		recording := readBack(t, path)
		noError(t, fstest.TestFS(recording.Origin.Files, "src/main.ts"))
		same(t, "note", recording.Bookmark.Note, `Why so far?\x1b[2J`)
		same(t, "selected", recording.Bookmark.Selected, freddy)
		s := sitWith(t, debugger.Options{Build: pond, Recording: recording})
		noError(t, s.Resume(t.Context()))
		same(t, "hash", s.World().Hash(), sender.World().Hash())
		same(t, "stops", s.say("breaks"), sender.say("breaks"))
		same(t, "frames", s.Overview().Length, 8)
	}
}

func TestSharingAgainKeepsTheBookmarkAndHashesEveryFrame(t *testing.T) {
	old, path := readBack(t, sharedSample), fileWith(t, "")
	s := sitWith(t, debugger.Options{Build: pond, Origin: pondOrigin, Recording: old})
	noError(t, s.Resume(t.Context()))
	s.say("share " + path)
	again := readBack(t, path)
	same(t, "bookmark", again.Bookmark, old.Bookmark)
	same(t, "hashes", again.Hashes(), 10)
	noError(t, again.Verify(t.Context(), pond, nil))
	for typed, want := range map[string]string{` ""`: "", ` "mine"`: "mine"} {
		s.say("share " + path + typed)
		same(t, "the note", readBack(t, path).Bookmark.Note, want)
	}
}

func TestTheLineShareTakesAFileAndANote(t *testing.T) {
	for line, want := range map[string]command.Share{
		`share a.esrec`:                         {File: "a.esrec"},
		`share my bug.esrec "see \"hop\", too"`: {File: "my bug.esrec", Note: `see "hop", too`},
		`share a.esrec ""`:                      {File: "a.esrec", NoNote: true},
		`SHARE "C:\my\a.esrec" 'hm'`:            {File: `C:\my\a.esrec`, Note: "hm"},
	} {
		parsed, err := debugger.Parse(line)
		noError(t, err)
		same(t, line, parsed, command.Command(want))
		again, err := debugger.Parse(parsed.String())
		noError(t, err)
		same(t, parsed.String(), again, parsed)
	}
	_, err := debugger.Parse(`share a.esrec "one`)
	failsWith(t, err, "one text in quotes")
}

func TestASharedStopCannotBeAnyOtherLine(t *testing.T) {
	target := fileWith(t, "")
	text := contentsOf(t, sharedSample) + `stop "record ` + strings.ReplaceAll(target, `\`, `\\`) + "\"\nstop \"despawn Freddy\"\n"
	s := sitWith(t, debugger.Options{Build: pond, Recording: readBack(t, fileWith(t, text))})
	noError(t, s.Resume(t.Context()))
	same(t, "the file", contentsOf(t, target), "")
	same(t, "stops, warnings and entities", [3]int{len(s.Stops.All()), len(s.Problems()), s.World().Count()}, [3]int{2, 3, 2})
}

func TestASharedFileNamesTheSystemThatDiffers(t *testing.T) {
	stirring := func(amount int) func() (*ecs.App, error) {
		return pondWith(func(app *ecs.App) {
			app.AddSystem(func(ripples ecs.ResMut[Ripple], time ecs.Res[ecs.Time]) {
				ripples.Get().Count += amount * (time.Get().FrameCount / 3)
			}, ecs.Named("stir"))
		})
	}
	path := fileWith(t, "")
	sitBy(t, stirring(1), "goto 5", "share "+path)
	failsWith(t, readBack(t, path).Verify(t.Context(), stirring(2), nil), "stir goes differently in frame 3")
	without := regexp.MustCompile(`turns .*\n`).ReplaceAllString(contentsOf(t, path), "")
	if err := readBack(t, fileWith(t, without)).Verify(t.Context(), stirring(2), nil); strings.Contains(err.Error(), "stir ") {
		t.Errorf("the system is named without being known: %v", err)
	}
}

func TestAFileInAnUnknownHomeFolderIsRefused(t *testing.T) {
	t.Setenv("HOME", "")
	t.Setenv("USERPROFILE", "")
	t.Chdir(t.TempDir())
	noError(t, os.Mkdir("~", 0o777))
	s := sitWith(t, debugger.Options{Build: pond, Frames: pondFrames, Origin: pondOrigin}, "goto 2")
	for _, c := range []command.Command{command.Save{File: "~/a.esscene"}, command.Record{File: "~/a.esrec"}, command.Share{File: "~/b.esrec"}} {
		if _, err := s.Do(t.Context(), c); err == nil {
			t.Errorf("%s wrote into a folder named ~", c)
		}
	}
}
