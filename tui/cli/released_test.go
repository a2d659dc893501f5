package cli

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/ptytest"
)

// released holds files that a release has written. Its README says how they were made.
const released = "../../testdata/released"

// A storedWorld is what a recording led to in the release that could last verify it.
type storedWorld struct {
	// Opening is the answer to the lines "where" and "breaks", just after the file is opened.
	Opening          string
	Frames, Entities int
	Log              string
	// Values holds the value of each console expression at the end of the last frame.
	Values map[string]json.RawMessage
}

// correctedValues lists the values that a corrected wrong result has changed.
// docs/upgrading.md tells users of each correction.
var correctedValues = map[string][]string{}

func TestReleasedRecordingsLeadToTheSameWorld(t *testing.T) {
	t.Parallel()
	if runtime.GOARCH != "amd64" {
		t.Skip("they were made on amd64, and an ordinary build rounds differently here")
	}
	recordings, err := filepath.Glob(released + "/*.esrec")
	if err != nil || len(recordings) == 0 {
		t.Fatalf("no recordings: %v", err)
	}
	for _, path := range recordings {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			world := readStoredWorld(t, strings.TrimSuffix(path, ".esrec")+".world.json.gz")
			checkRun(t, path, world)
			checkValues(t, path, world)
		})
	}
}

func readStoredWorld(t *testing.T, path string) (world storedWorld) {
	t.Helper()
	unpacked, err := gzip.NewReader(strings.NewReader(read(t, path)))
	if err == nil {
		err = json.NewDecoder(unpacked).Decode(&world)
	}
	if err != nil {
		t.Fatal(err)
	}
	return world
}

// outputs ignores the exit status, since a system fails on purpose in some lessons.
func outputs(cmd *exec.Cmd) (stdout, stderr string) {
	var errs strings.Builder
	cmd.Stderr = &errs
	out, _ := cmd.Output()
	return string(out), errs.String()
}

func checkRun(t *testing.T, recording string, want storedWorld) {
	t.Helper()
	log, summary := outputs(command(t, "ecs-sandbox", "run", recording))
	if diff := cmp.Diff(want.Log, log); diff != "" {
		t.Errorf("the log (-stored +now):\n%s", diff)
	}
	for _, part := range []string{fmt.Sprintf(": %d frames", want.Frames), fmt.Sprintf("leaving %d entit", want.Entities)} {
		if !strings.Contains(strings.ReplaceAll(summary, ",", ""), part) {
			t.Errorf("the summary lacks %q: %s", part, summary)
		}
	}
}

func checkValues(t *testing.T, recording string, want storedWorld) {
	t.Helper()
	expressions := slices.Sorted(maps.Keys(want.Values))
	debug := command(t, "ecs-sandbox", "debug", recording)
	debug.Stdin = strings.NewReader(fmt.Sprintf("where\nbreaks\ngoto %d\nprint %s", want.Frames, strings.Join(expressions, "\nprint ")))
	stdout, stderr := outputs(debug)
	printed, opened := strings.CutPrefix(stdout, want.Opening)
	answers := strings.Split(strings.TrimSuffix(printed, "\n"), "\n")
	if !opened || len(answers) != len(expressions) {
		t.Fatalf("want %q and then %d values, got:\n%.500s\n%s", want.Opening, len(expressions), stdout, stderr)
	}
	for i, expression := range expressions {
		stored, corrected := string(want.Values[expression]), slices.Contains(correctedValues[filepath.Base(recording)], expression)
		if corrected && answers[i] == stored {
			t.Errorf("%s is listed as corrected, but has not changed", expression)
		} else if !corrected && answers[i] != stored {
			t.Errorf("%s (-stored +now):\n%s", expression, cmp.Diff(stored, answers[i]))
		}
	}
}

func TestAReleasedKeptRunResumes(t *testing.T) {
	t.Parallel()
	state := t.TempDir()
	runs := filepath.Join(state, "ecs-sandbox", "runs", "ecs-sandbox")
	if err := os.MkdirAll(runs, 0o777); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"kept.esrec", "kept.json"} {
		write(t, filepath.Join(runs, name), read(t, filepath.Join(released, name)))
	}
	options := roomy
	options.Env = []string{"XDG_STATE_HOME=" + state}
	s := ptytest.Start(t, options, "ecs-sandbox", "resume")
	waitForFrame(s, 211)
	ask(s, 1, "(alive(Rock) ? Player.Health.value : 0)", 42)
	// The label's --keys let go of W after frame 220, which is beyond the recording.
	s.Send(":goto 220", ptytest.Enter)
	ask(s, 2, "len(Input.down)", 1)
	s.Send(":goto 221", ptytest.Enter)
	ask(s, 3, "len(Input.down)", 0)
	quit(t, s)
}

func TestAReleasedSceneSavesAsItWas(t *testing.T) {
	t.Parallel()
	path := released + "/dungeon.esscene"
	saved := succeed(t, command(t, "ecs-sandbox", "run", path, "--frames", "0", "--dump", "-"))
	if diff := cmp.Diff(read(t, path), strings.Replace(saved, `"dungeon.esscene"`, `"dungeon"`, 1)); diff != "" {
		t.Errorf("(-stored +now):\n%s", diff)
	}
}

func TestAReleasedCourseOfExercisesOpens(t *testing.T) {
	t.Parallel()
	course := released + "/exercises"
	succeed(t, command(t, "ecs-sandbox", "practice", "--course", course, "--check"))
	s := ptytest.Start(t, roomy, "ecs-sandbox", "practice", "--course", course, "--dir", t.TempDir())
	s.WaitFor("Let it fall")
	s.WaitFor("The Apple hangs in the air")
	s.Send("H")
	s.WaitFor("is the length of this frame")
	quit(t, s)
}
