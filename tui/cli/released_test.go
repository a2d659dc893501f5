package cli

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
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
var correctedValues = map[string][]string{
	"whole.esrec": {`resource("Seen")`}, // a copy of Time or Text has every field
}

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
	log, summary := outputs(prepare(t, "ecs-sandbox", "run", recording))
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
	// The release showed a project's designResolution as a resource, which no script had made.
	delete(want.Values, `resource("Camera")`)
	expressions := slices.Sorted(maps.Keys(want.Values))
	debug := prepare(t, "ecs-sandbox", "debug", recording)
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

func TestVerifyPrintsTheCommandThatWritesAReleasedRecordingAnew(t *testing.T) {
	t.Parallel()
	for name, note := range map[string]string{"edits": "", "kept": "", "shared": "Why is the basket so wide?"} {
		folder := t.TempDir()
		inFolder := func(args ...string) *exec.Cmd {
			cmd := prepare(t, "ecs-sandbox", args...)
			cmd.Dir = folder
			return cmd
		}
		write(t, filepath.Join(folder, name+".esrec"), read(t, filepath.Join(released, name+".esrec")))
		verify := inFolder("replay", name+".esrec", "--verify")
		_, refusal := outputs(verify)
		_, remedy, found := strings.Cut(refusal, "\n  ecs-sandbox ")
		if !found || verify.ProcessState.ExitCode() != 1 {
			t.Fatalf("--verify ended with %v, and said %s", verify.ProcessState, refusal)
		}
		if _, news := outputs(inFolder(words(remedy)...)); strings.Count(news, "of an older kind") != 1 {
			t.Errorf("%s said %s", remedy, news)
		}
		succeed(t, inFolder("replay", name+"-new.esrec", "--verify"))
		before, _ := outputs(inFolder("debug", name+".esrec", "-e", "where", "-e", "breaks", "-e", "step 100", "-e", "hash"))
		after, news := outputs(inFolder("debug", name+"-new.esrec", "-e", "where", "-e", "breaks", "-e", "step 100", "-e", "hash"))
		if after != before || !strings.Contains(news, note) || strings.Contains(news, "older kind") {
			t.Errorf("%s gave\n%s\nand gives\n%s%s", name, before, after, news)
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
	saved := succeed(t, prepare(t, "ecs-sandbox", "run", path, "--frames", "0", "--dump", "-"))
	// The scene goes by its file's name now, and a Text that is on show says so.
	saved = strings.Replace(saved, `"dungeon.esscene"`, `"dungeon"`, 1)
	saved = regexp.MustCompile(`("content":"[^"]*"),"enabled":true`).ReplaceAllString(saved, "$1")
	if diff := cmp.Diff(read(t, path), saved); diff != "" {
		t.Errorf("(-stored +now):\n%s", diff)
	}
}

func TestAReleasedCourseOfExercisesOpens(t *testing.T) {
	t.Parallel()
	course := released + "/exercises"
	succeed(t, prepare(t, "ecs-sandbox", "practice", "--course", course, "--check"))
	s := ptytest.Start(t, roomy, "ecs-sandbox", "practice", "--course", course, "--dir", t.TempDir())
	s.WaitFor("Let it fall")
	s.WaitFor("The Apple hangs in the air")
	s.Send("H")
	s.WaitFor("is the length of this frame")
	quit(t, s)
}
