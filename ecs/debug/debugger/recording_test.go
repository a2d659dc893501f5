package debugger_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/debugger"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/recording"
)

var sampleRecording = inRepository("testdata", "recordings", "v3.esrec")

func readBack(t testing.TB, path string) *recording.Recording {
	t.Helper()
	recording, err := recording.Read(path)
	noError(t, err)
	return recording
}

func fileWith(t testing.TB, text string) string {
	path := filepath.Join(t.TempDir(), "run.esrec")
	noError(t, os.WriteFile(path, []byte(text), 0o644))
	return path
}

func TestTheSampleRecordingReplays(t *testing.T) {
	if *rewriteFiles {
		s := sitBy(t, pond, "record "+sampleRecording, `spawn "Toad" Frog {stride: NaN}`, "goto 4 after hop", "set Freddy.Frog.stride = 0.5",
			"goto 8", "move freeze before hop", "despawn Toad", "goto 15", "goto 12", "disable hop", "step", "undo", "goto 15")
		noError(t, s.Close())
	}
	recording := readBack(t, sampleRecording)
	same(t, "origin", recording.Origin, pondOrigin)
	same(t, "input", recording.Frames[0], pondFrames(1))
	noError(t, recording.Verify(t.Context(), pond, nil))
	s := sitWith(t, debugger.Options{Build: pond, Recording: recording}, "goto 15")
	same(t, "x", s.say("print Freddy.Transform.position.x"), "11")
	same(t, "unrecorded", s.Unrecorded(), false)
}

// withoutForks returns the text of the sample's run, with only its present future.
func withoutForks(t *testing.T) string {
	path := fileWith(t, "")
	s := sitWith(t, debugger.Options{Build: pond, Origin: pondOrigin, Recording: readBack(t, sampleRecording)}, "goto 15", "record "+path)
	noError(t, s.Close())
	return contentsOf(t, path)
}

func TestARecordingFollowsEditsForksAndUndos(t *testing.T) {
	lines := []string{
		"step 7", "step system 3", "step", "back 4", "back system 2", "undo", "set Ripple.count = Time.frameCount", "spawn Fly {framesLeft: 2}", "disable hop", "enable hop",
	}
	for seed := range uint64(30) {
		random, path := rand.New(rand.NewPCG(seed, 0)), filepath.Join(t.TempDir(), "run.esrec")
		build := bothPonds[[]string{"plain", "opaque"}[seed%2]]
		s, start := sitBy(t, build), random.IntN(20)
		for i := range 30 {
			if i == start {
				same(t, "unrecorded", s.Unrecorded(), len(s.Overview().Edits) > 0)
				noError(t, s.Recorder.Start(t.Context(), path))
			}
			if line := lines[random.IntN(len(lines))]; line != "undo" || s.Overview().Undoable > 0 {
				s.say(line)
			}
			if i > start && i%5 == 0 && s.World().Position().Frame > 0 {
				noError(t, readBack(t, path).Verify(t.Context(), build, nil))
			}
		}
		same(t, "unrecorded", s.Unrecorded(), false)
		noError(t, s.Close())
		recording, end := readBack(t, path), fmt.Sprint("goto ", s.Overview().Length)
		if s.World().Position().Frame > 0 {
			noError(t, recording.Verify(t.Context(), build, nil))
		}
		same(t, fmt.Sprint("the last hash with seed ", seed), sitWith(t, debugger.Options{Build: build, Recording: recording}).say(end, "hash"), s.say(end, "hash"))
	}
}

func TestARecordingCutAnywhereOpensToItsLastWholeFrame(t *testing.T) {
	text := withoutForks(t)
	path := fileWith(t, text)
	wholeFrame := regexp.MustCompile(`(?m)^frame \d+ \S+ \w{16}`)
	for end := len(text); end >= 0; end-- {
		noError(t, os.Truncate(path, int64(end)))
		recording, err := recording.Read(path)
		frames := len(wholeFrame.FindAllString(text[:end], -1))
		if frames == 0 {
			failsWith(t, err, "recording")
			continue
		}
		noError(t, err)
		same(t, "frames", len(recording.Frames), frames-1)
		if !recording.CutOff || end%10 == 0 {
			noError(t, recording.Verify(t.Context(), pond, nil))
		}
	}
}

func TestARecordingThatIsCutOffSaysSoWhenItOpens(t *testing.T) {
	text := contentsOf(t, sampleRecording)
	whole := sitWith(t, debugger.Options{Build: pond, Recording: readBack(t, sampleRecording)})
	same(t, "warnings about the whole file", len(whole.Problems()), 0)

	cut := fileWith(t, text[:strings.Index(text, "frame 3 ")+len("frame 3 ")])
	problems := sitWith(t, debugger.Options{Build: pond, Recording: readBack(t, cut)}).Problems()
	if !strings.Contains(fmt.Sprint(problems), "cut off") {
		t.Errorf("the warnings are %v", problems)
	}
}

func TestARecordingWithForksCutAnywhereStillVerifies(t *testing.T) {
	text := contentsOf(t, sampleRecording)
	path := fileWith(t, text)
	for end := len(text); end > strings.Index(text, "frame 1 "); end -= 7 {
		noError(t, os.Truncate(path, int64(end)))
		noError(t, readBack(t, path).Verify(t.Context(), pond, nil))
	}
}

func TestARecordingAsEditorsAndMailSaveIt(t *testing.T) {
	text := strings.ReplaceAll(contentsOf(t, sampleRecording), "\r", "")
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	noError(t, err)
	for _, variant := range []string{
		"\ufeff" + text, wide, strings.TrimSpace(text), strings.ReplaceAll(text, "\n", "\r"), "# for the class\n\n" + text,
		strings.ReplaceAll(text, "\n", " \r\n\r\n"), strings.ReplaceAll(text, "\nframe ", "\n  FRAME\t"), strings.ReplaceAll(text, "\nedit ", "\nedit\u00a0"),
	} {
		recording := readBack(t, fileWith(t, variant))
		same(t, "frames", recording.Frames, readBack(t, sampleRecording).Frames)
		same(t, "cut off", recording.CutOff, false)
		noError(t, recording.Verify(t.Context(), pond, nil))
	}
}

func TestABadRecordingSaysWhatIsWrong(t *testing.T) {
	text := withoutForks(t)
	for _, c := range []struct{ pattern, replacement, want string }{
		{`(?s).*`, "", "is empty"},
		{`^ecs-sandbox`, "{", "is not a recording"},
		{`recording 3`, "recording 4", "from a newer version"},
		{`recording 3`, "recording", "has no version"},
		{`hash-version \d+`, "hash-version 999", "of a newer kind"},
		{`hash-version .*\n`, "", "of an older kind"},
		{`sim .*\n`, "", "that names the sim"},
		{`seed 7`, "seed seven", `run.esrec:7: the recording is damaged: seed cannot be "seven"`},
		{`frame 6 .*\n`, "", "frame 6 should come next"},
		{`frame 6 10ms`, "frame 6 10", "not a duration"},
		{`frame 6 10ms .`, "frame 6 10ms ", "not a hash"},
		{`press`, "\x00\x1b", `begins with "\x00\x1b" does not belong here`},
		{`"op":"set",`, `"op":"set"`, "the edit is not whole"},
		{`edit 4`, "edit 9", "not a whole number from 0 to 4"},
		{`(?m) \w{16}$`, " -", "holds no hashes"},
		{`frame 6 `, "undo\nframe 6 ", "after a fork"},
		{`frame 6 `, "fork 2 end 2\nframe 6 ", "does not fit the edits"},
		{`frame 6 `, "hash 6 -\nframe 6 ", "from 0 to 5"},
		{`frame 6 `, "at 9 end\nframe 6 ", "from 0 to 5"},
		{`frame 6 `, "reload\nframe 6 ", "that names the sim"},
		{`frame 6 `, `note "` + strings.Repeat("a", 4097) + "\"\nframe 6 ", "more than 4096 bytes"},
		{`frame 6 `, strings.Repeat("stop \"watch 1\"\n", 1001) + "frame 6 ", "more than 1000 stops"},
		{`frame 6 `, strings.Repeat("press \"KeyA\"\n", 100_001) + "frame 6 ", "more than 100000 input events"},
		{`seed 7`, `file "../up.ts" ""`, "stays within its project"},
		{`seed 7`, `entry "/etc/passwd"`, "entry cannot be"},
		{`frame 6 10ms`, "frame 6 11ms", "first differs at frame 6:"},
		{`release "KeyD"`, `release "KeyA"`, "first differs at frame 11:"},
		{`(?s)processor \S+(.*"value":)0\.5`, `processor "z80"${1}0.6`, `another processor family ("z80"`},
	} {
		recording, err := recording.Read(fileWith(t, regexp.MustCompile(c.pattern).ReplaceAllString(text, c.replacement)))
		if err == nil {
			err = recording.Verify(t.Context(), pond, nil)
		}
		failsWith(t, err, c.want)
	}
	huge := fileWith(t, text)
	noError(t, os.Truncate(huge, 257<<20))
	_, err := recording.Read(huge)
	failsWith(t, err, "at most 256 MiB")
}

func TestARecordingKnowsItsSim(t *testing.T) {
	folder := t.TempDir()
	origin := recording.Origin{Sim: filepath.Join(folder, "src", "main.ts"), Digest: "aa"}
	noError(t, sitWith(t, debugger.Options{Build: pond, Origin: origin}, "record "+filepath.Join(folder, "run.esrec")).Close())
	read := readBack(t, filepath.Join(folder, "run.esrec"))
	same(t, "sim", read.Origin.Sim, "src/main.ts")
	noError(t, read.Check(origin))
	failsWith(t, read.Check(recording.Origin{Sim: origin.Sim, Digest: "bb"}), "has changed since")
	failsWith(t, read.Check(pondOrigin), "another sim")
}

func TestAnOpenedRecordingWarnsWhereItDiffers(t *testing.T) {
	recording := readBack(t, fileWith(t, strings.Replace(contentsOf(t, sampleRecording), "0.5", "0.6", 1)))
	problems := sitWith(t, debugger.Options{Build: pond, Recording: recording}, "goto 15").Problems()
	if len(problems) != 1 || !strings.Contains(problems[0].Text, "first differs at frame 4") {
		t.Error(problems)
	}
	// A future of one's own is no difference.
	same(t, "problems", len(sitWith(t, debugger.Options{Build: pond, Recording: recording}, "goto 2", "disable hop", "goto 15").Problems()), 0)
}

func TestAChangedEditDiffersInItsOwnFrameEvenIfNoFrameFollows(t *testing.T) {
	const edit = "set Freddy.Frog.stride = 0.5"
	for _, place := range []string{"goto 4", "goto 4 after hop"} {
		for _, lines := range [][]string{{"record FILE", place, edit}, {place, edit, "record FILE"}, {place, edit, "share FILE"}, {place, edit, "step", "share FILE"}} {
			path, s := filepath.Join(t.TempDir(), "run.esrec"), sitBy(t, pond)
			for _, line := range lines {
				s.say(strings.Replace(line, "FILE", path, 1))
			}
			noError(t, s.Close())
			noError(t, readBack(t, path).Verify(t.Context(), pond, nil))
			changed := readBack(t, fileWith(t, strings.Replace(contentsOf(t, path), `"value":0.5`, `"value":0.6`, 1)))
			if err := changed.Verify(t.Context(), pond, nil); err == nil || !strings.Contains(err.Error(), "first differs at frame 4:") {
				t.Errorf("%q: %v", lines, err)
			}
		}
	}
}

func TestADifferenceNamesItsPossibleCauses(t *testing.T) {
	differing := strings.Replace(contentsOf(t, sampleRecording), "frame 6 10ms", "frame 6 11ms", 1)
	path := fileWith(t, "")
	noError(t, sitBy(t, pond, "record "+path).Close())
	machine := regexp.MustCompile(`(?s)processor .*exp \S+`)
	here := machine.FindString(contentsOf(t, path))
	for lines, want := range map[string]string{
		here: "The sim has changed",
		strings.NewReplacer("separate", "fused", "fused", "separate").Replace(here): "fuses multiply and add",
		regexp.MustCompile(`exp \S+`).ReplaceAllString(here, `exp "0"`):             "another kind of chip, where Go's math.Exp, Pow and Tanh",
		`processor "z80"`: "where Go's math.Exp, Pow and Tanh",
	} {
		failsWith(t, readBack(t, fileWith(t, machine.ReplaceAllLiteralString(differing, lines))).Verify(t.Context(), pond, nil), want)
	}
}

func TestADifferenceNamesTheFirstSystemAndValue(t *testing.T) {
	adding := func(amount func() int) func() (*ecs.App, error) {
		return pondWith(func(app *ecs.App) {
			app.AddSystem(func(ripples ecs.ResMut[Ripple], time ecs.Res[ecs.Time]) {
				if time.Get().FrameCount == 3 {
					ripples.Get().Count += amount()
				}
			}, ecs.Named("stir"))
		})
	}
	path, recorded := fileWith(t, ""), adding(func() int { return 1 })
	noError(t, sitBy(t, recorded, "record "+path, "goto 5").Close())
	recording, calls := readBack(t, path), 1
	failsWith(t, recording.Verify(t.Context(), adding(func() int { calls++; return calls }), nil),
		"stir goes differently in frame 3 (Ripple.count was 3, and is 4 when run again). Two replays differ there too")
	recording.Original = recorded
	failsWith(t, recording.Verify(t.Context(), adding(func() int { return 7 }), nil), "stir goes differently in frame 3 (Ripple.count was 1, and is 7")
}

type Trail struct{ Points []float64 }

func TestGrowingStateIsHashedLessOftenButAtTheEnd(t *testing.T) {
	growing := pondWith(func(app *ecs.App) {
		app.AddSystem(func(trail ecs.ResMut[Trail]) {
			trail.Get().Points = append(trail.Get().Points, make([]float64, 200)...)
		})
	})
	path := fileWith(t, "")
	noError(t, sitBy(t, growing, "record "+path, "goto 599").Close())
	recording := readBack(t, path)
	if hashes := recording.Hashes(); hashes < 30 || hashes > 200 {
		t.Errorf("600 frames have %d hashes", hashes)
	}
	noError(t, recording.Verify(t.Context(), growing, nil))
	failsWith(t, readBack(t, fileWith(t, strings.Replace(contentsOf(t, path), "frame 599 10ms", "frame 599 11ms", 1))).Verify(t.Context(), growing, nil), "at frame 599")
}

func TestAHugeWorldIsHashedLessOften(t *testing.T) {
	crowded := pondWith(func(app *ecs.App) {
		for range 100_000 {
			app.World().Spawn()
		}
	})
	path := fileWith(t, "")
	noError(t, sitBy(t, crowded, "record "+path, "goto 12").Close())
	text := contentsOf(t, path)
	same(t, "frames without a hash", strings.Count(text, " -\n"), 6)
	err := readBack(t, fileWith(t, strings.Replace(text, "frame 10 10ms", "frame 10 11ms", 1))).Verify(t.Context(), crowded, nil)
	failsWith(t, err, "at frame 12, or up to 3 frames earlier")
}

func FuzzRecordings(f *testing.F) {
	f.Add(contentsOf(f, inRepository("testdata", "recordings", "v1.esrec")))
	f.Add(contentsOf(f, sampleRecording))
	f.Add("ecs-sandbox recording 2\nsim \"a\"\nfile \"a.ts\" \"\"\nframe 0 0s -\nframe 1 1s -\nfork 0 1 0\nreload\nsim \"b\"\nundo\nturns 1 abcd\nat 1 2 3\nselect 5\n")
	f.Add("ecs-sandbox recording 1\nsim \"a\"\nprocessor \"b\"\nframe 0 0s -\nedit 1 99 {\"op\":\"despawn\"}\nframe 1 -5h -\n")
	f.Add("ecs-sandbox recording2\nsim \"a\"\nframe 0 0s -\n")
	f.Fuzz(func(t *testing.T, text string) {
		path := fileWith(t, text)
		recording, err := recording.Read(path)
		if err != nil {
			failsWith(t, err, path)
			return
		}
		// Whatever opens can be run, and recorded again with the same result.
		s := sitWith(t, debugger.Options{Build: pond, Recording: recording, Origin: pondOrigin}, "record "+path)
		noError(t, s.Resume(t.Context()))
		_ = s.Undo(t.Context()) // there may be nothing to undo
		s.say(fmt.Sprint("goto ", s.Overview().Length+1))
		noError(t, s.Close())
		noError(t, readBack(t, path).Verify(t.Context(), pond, nil))
	})
}

func TestTheManualShowsTheSampleRecording(t *testing.T) {
	beginning, _, _ := strings.Cut(strings.ReplaceAll(contentsOf(t, sampleRecording), "\r", ""), "frame 5")
	path := inRepository("docs", "formats.md")
	page := strings.ReplaceAll(contentsOf(t, path), "\r", "")
	matchesFile(t, path, regexp.MustCompile("```text\n[^`]*").ReplaceAllLiteralString(page, "```text\n"+beginning))
}

// Commit 3d46808 wrote each .world file: one line for each entity and resource at the last frame.
func TestReleasedSamplesLeadToTheSameWorld(t *testing.T) {
	for _, name := range []string{"v1", "v2", "shared"} {
		path := inRepository("testdata", "recordings", name)
		recording := readBack(t, path+".esrec")
		s := sitWith(t, debugger.Options{Build: pond, Recording: recording}, fmt.Sprint("goto ", len(recording.Frames)))
		same(t, "origin", recording.Origin.Config, pondOrigin.Config)
		same(t, "input", recording.Frames[0], pondFrames(1))
		if warnings := s.Problems(); len(warnings) != 1 || !strings.Contains(warnings[0].Text, "of an older kind, and are not compared") {
			t.Errorf("%s opens with the warnings %v", name, warnings)
		}
		var expressions []string
		for e := range s.World().Entities(0) {
			expressions = append(expressions, e.String())
		}
		for _, resource := range s.World().Resources() {
			expressions = append(expressions, fmt.Sprintf("resource(%q)", resource))
		}
		var world strings.Builder
		for _, expression := range expressions {
			fmt.Fprintf(&world, "%s is %s\n", expression, s.say("print "+expression))
		}
		same(t, name, world.String(), strings.ReplaceAll(contentsOf(t, path+".world"), "\r", ""))
	}
}
