package submission

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
)

var (
	freeze = Wanted{Script: "freeze.ts", Names: []string{"freeze"}, Others: []string{"drip", "own"}, Given: map[string]string{"world.ts": "given"}}
	drip   = Wanted{Script: "drip.ts", Names: []string{"drip"}, Others: []string{"freeze", "own"}}
	noon   = time.Date(2026, 3, 2, 12, 0, 0, 0, time.UTC)
)

// texts holds files by path. A path that ends in @DURATION was saved that long after noon.
type texts map[string]string

func (all texts) files() fstest.MapFS {
	files := fstest.MapFS{}
	for key, text := range all {
		name, after, _ := strings.Cut(key, "@")
		later, _ := time.ParseDuration(after)
		files[name] = &fstest.MapFile{Data: []byte(text), ModTime: noon.Add(later)}
	}
	return files
}

func (all texts) zip() string {
	data, _ := userfile.Zip(all.files())
	return string(data)
}

func (all texts) answers(wanted ...Wanted) []Answer {
	listing, _ := userfile.ListFolder(all.files())
	return Submission{files: filesOf(listing)}.Answers(wanted)
}

// saved returns the paths of the files as a folder and as a zip.
func (all texts) saved(t *testing.T) []string {
	t.Helper()
	folder := filepath.Join(t.TempDir(), "class")
	if err := cmp.Or(os.CopyFS(folder, all.files()), os.WriteFile(folder+".zip", []byte(all.zip()), 0o666)); err != nil {
		t.Fatal(err)
	}
	return []string{folder, folder + ".zip"}
}

func open(t *testing.T, path string) []Submission {
	t.Helper()
	class, release, err := OpenClass(path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(release)
	return class
}

func handIn(scripts texts) string {
	scripts["hand-in.txt"] = "hand-in: 1\n"
	return scripts.zip()
}

func TestTheRightScriptIsChosen(t *testing.T) {
	inZip := func(name, text string) string { return texts{name: text}.zip() }
	for name, sent := range map[string]texts{
		"among other exercises":     {"drip.ts": "no", "MyFreeze_2.TS.txt": "right", "notes.ts": "no"},
		"by the longer name":        {"my own freeze.ts": "right"},
		"by its folder":             {"drip/a.ts": "no", "freeze/a.ts": "right", "freeze/world.ts": "no", "b.ts": "no"},
		"by its own name first":     {"freeze/drip.ts": "no", "drip/freeze.ts": "right"},
		"as the only script":        {"brown.ts": "right", "world.ts": "no", "esengine.d.ts": "no", "freeze.pdf": "no", "freeze.txt": "no"},
		"as a project":              {"game/src/main.ts": "right", "game/src/unused.ts": "no"},
		"as text":                   {"freeze.txt": "right", "README.txt": "no"},
		"not its helper":            {"freeze.ts": "right; import './freeze-rules'", "freeze-rules.ts@1h": "no"},
		"in a circle of imports":    {"freeze.ts": "right; import './a'", "a.ts": "import './freeze'"},
		"not what is passed over":   {"freeze/freeze.ts": "right", "kept/freeze-1/freeze.ts@1h": "no", "a.zip@1h": texts{"node_modules/freeze.ts": "no", ".git/freeze.ts": "no"}.zip()},
		"in zips three deep":        {"a.zip": inZip("b.zip", inZip("c.ZIP", inZip("freeze.ts", "right")))},
		"by time before number":     {"freeze.ts@1m": "right", "freeze (1).ts": "no"},
		"by number in one moment":   {"freeze.ts@2s": "no", "freeze (9).ts": "no", "freeze (10).ts": "right"},
		"of equal copies":           {"a/freeze.ts": "right", "b/freeze.ts": "right"},
		"after a broken zip":        {"freeze.zip": "cut off", "freeze.ts@1h": "right"},
		"beside another's bad zip":  {"drip.zip": "cut off", "freeze.ts": "right"},
		"beside a large video":      {"freeze.ts": "right", "freeze.mp4": strings.Repeat("x", maxBytes+1)},
		"in the later hand-in":      {"a.zip": handIn(texts{"scripts/freeze/freeze.ts@1h": "right"}), "b.zip": handIn(texts{"scripts/freeze/freeze.ts": "no"})},
		"not a copy put aside":      {"freeze.ts": "right", "freeze.theirs-1.ts@1h": "no", "freeze.before-2.ts@1h": "no"},
		"by exact name in hand-ins": {"a.zip": handIn(texts{"scripts/freeze/freeze.ts": "right", "scripts/freeze/freeze-2.ts@1h": "no"})},
	} {
		answer := sent.answers(freeze)[0]
		if answer.Problem != nil || !strings.HasPrefix(string(answer.Files[answer.Entry].Data), "right") {
			t.Errorf("%s: got %s, %v", name, answer.File, answer.Problem)
		}
	}
}

func TestAProblemSaysWhy(t *testing.T) {
	inZip := func(name, text string) string { return texts{name: text}.zip() }
	crowd, half := texts{}, strings.Repeat("x", maxBytes/2)
	for i := range maxFiles + 1 {
		crowd[fmt.Sprint(i, ".png")] = ""
	}
	for want, sent := range map[string]texts{
		"there are no files":                            {},
		"no script for freeze, only drip-2.ts":          {"drip-2.ts": "code"},
		"no script for freeze, only drip/main.ts":       {"drip/main.ts": "code"},
		"no script for freeze, only world.ts":           {"world.ts": "code"},
		"the hand-in has no work on freeze.ts":          {"a.zip": handIn(texts{"scripts/unknown/unknown.ts": "code"})},
		"has version 2, and this program reads 1":       {"a.zip": texts{"hand-in.txt": "hand-in: 2", "scripts/freeze/freeze.ts@1h": "code"}.zip()},
		"latest answer: a.ts and b.ts":                  {"a.ts": "one", "b.ts@1h": "two"},
		"latest answer: a/freeze.ts and freeze.ts":      {"freeze.ts": "one", "a/freeze.ts@2s": "two"},
		"latest answer: a.zip/freeze.ts and":            {"freeze.ts": "exported at noon", "a.zip": inZip("freeze.ts@-9h", "saved before")},
		"freeze-1.ts: the file is empty":                {"freeze.ts": "code", "freeze-1.ts": "\ufeff \r\n"},
		"freeze.docx: this is a word processor's":       {"freeze.docx": "PK"},
		"freeze.ts: this is a word processor's":         {"freeze.ts": inZip("word/document.xml", "")},
		"freeze.ts: this is not UTF-8":                  {"freeze.ts": "c\x00o\x00d\x00e\x00"},
		"util.ts: this is not UTF-8":                    {"freeze.ts": "import './util'", "util.ts": "// \xe9"},
		"freeze.ts: it is larger than 1 MiB":            {"freeze.ts": strings.Repeat("x", maxScriptBytes+1)},
		"a.zip: this is not a zip":                      {"freeze.ts": "code", "a.zip": "cut off"},
		"a.zip: the path ../freeze.ts leads out":        {"a.zip": inZip("../freeze.ts", "code")},
		"a.zip: it holds 2001 files":                    {"a.zip": crowd.zip()},
		"b.zip: its files take more than":               {"a.zip": inZip("a.json", half), "b.zip": inZip("b.json", half)},
		"all.zip: this is a learning platform's export": {"all.zip": texts{"a_101_501_freeze.ts": "one", "b_102_502_freeze.ts": "two"}.zip()},
		"d.zip: zips are nested more than 3 deep":       {"a.zip": inZip("b.zip", inZip("c.zip", inZip("d.zip", inZip("freeze.ts", "code"))))},
	} {
		if got := sent.answers(freeze)[0].Problem; got == nil || !strings.Contains(got.Error(), want) {
			t.Errorf("got %v, want %q", got, want)
		}
	}
}

func TestWithSeveralExercisesAScriptNeedsItsName(t *testing.T) {
	answers := texts{"homework.ts": "code", "drip.ts": "code"}.answers(freeze, drip)
	if answers[0].Problem == nil || answers[1].File != "drip.ts" {
		t.Errorf("got %+v", answers)
	}
}

func TestHelpersComeAlongAndGivenFilesWin(t *testing.T) {
	sent := texts{"a/Freeze.ts": "script", "a/world.ts": "changed", "a/lib/b.ts.txt": "b", "a/util-1.ts": "copy", "a/c.ts": "c", "a/c-1.ts@1h": "other", "outside.ts": "no"}
	sent["a/all.ts"], sent["a/util.ts"] = "import './c-1'", "earlier"
	got := texts{}
	for name, file := range sent.answers(freeze)[0].Files {
		got[name] = string(file.Data)
	}
	want := texts{"freeze.ts": "script", "Freeze.ts": "script", "world.ts": "given", "lib/b.ts": "b", "util.ts": "copy", "util-1.ts": "copy", "c.ts": "c", "c-1.ts": "other"}
	want["all.ts"] = sent["a/all.ts"]
	if !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAProjectComesWholeForATestFile(t *testing.T) {
	sent := texts{"a.zip": texts{"a/src/main.ts": "import './game'", "a/src/game.ts": "code", "a/project.esproject": "{}"}.zip()}
	if answer := sent.answers(Wanted{Names: []string{"game"}})[0]; answer.Entry != "src/main.ts" || answer.Files["project.esproject"] == nil {
		t.Errorf("got %+v", answer)
	}
}

func TestTheNamesOfExports(t *testing.T) {
	for source, want := range map[string]string{
		"learnera_101_501_freeze.ts":                           "learnera|101|freeze.ts|false",
		"learner_a2_LATE_101_501_1_2_freeze.ts":                "learner_a2|101|1_2_freeze.ts|true",
		"学生_101_501_freeze.ts":                                 "学生|101|freeze.ts|false",
		"team_2_101_501_freeze.ts":                             "team_2|101|freeze.ts|false",
		"team_12_LATE_101_501_freeze.ts":                       "team_12|101|freeze.ts|true",
		"team_2_101_text.html":                                 "team_2|101|text.html|false",
		"learnera_101_501_20260302_freeze_2.ts":                "learnera|101|20260302_freeze_2.ts|false",
		"learnera_7_501_01_freeze.ts":                          "learnera|7|01_freeze.ts|false",
		"anon_7Kq2x_501_freeze.ts":                             "anon_7Kq2x|7Kq2x|freeze.ts|false",
		"LATE_anon_12345_501_freeze.ts":                        "anon_12345|12345|freeze.ts|true",
		"learnera_101_text.html":                               "learnera|101|text.html|false",
		"Learner A_201_assignsubmission_file_/a/freeze.ts":     "Learner A|201|a/freeze.ts|false",
		"Learner A_201_assignsubmission_file/freeze.ts":        "Learner A|201|freeze.ts|false",
		"Learner A_201_assignsubmission_file_1_2_freeze.ts":    "Learner A|201|1_2_freeze.ts|false",
		"Learner A_201_assignsubmission_onlinetext/text.html":  "Learner A|201|text.html|false",
		"Group 2-Participant_201_assignsubmission_file_/a.zip": "Group 2-Participant|201|a.zip|false",
		"Default group_assignsubmission_file/freeze.ts":        "Default group||freeze.ts|false",
		"Learner A/try_1_2_freeze.ts":                          "Learner A||try_1_2_freeze.ts|false",
		"learner.a.ts.txt":                                     "learner.a||learner.a.ts.txt|false",
		"learner.a.txt":                                        "learner.a||learner.a.txt|false",
	} {
		owner, f := identify(file{name: source, source: source})
		if got := fmt.Sprint(owner.name, "|", owner.id, "|", f.name, "|", f.late); got != want {
			t.Errorf("%s gave %s, want %s", source, got, want)
		}
	}
}

func TestEachLearnerHasARowAndLimitsOfTheirOwn(t *testing.T) {
	sent := texts{
		"export/a_1_9_freeze-1.ts": "no", "export/a_1_10_freeze.ts": "right", "export/a_2_11_freeze.ts": "right",
		"export/b_3_12_freeze.ts": strings.Repeat("x", maxBytes+1), "export/C.ts": "right", "export/marks.csv": "", "__MACOSX/export/._C.ts": "",
	}
	for _, path := range sent.saved(t) {
		var got []string
		class := open(t, path)
		for _, s := range class {
			answer := s.Answers([]Wanted{freeze})[0]
			got = append(got, fmt.Sprint(s.Name, s.ID, " ", answer.File, " ", answer.Problem != nil))
		}
		if want := []string{"a1 a_1_10_freeze.ts false", "a2 a_2_11_freeze.ts false", "b3  true", "C C.ts false"}; !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", path, got, want)
		}
		if _, err := Find(class, "A"); err == nil || !strings.Contains(err.Error(), "1 and 2") {
			t.Errorf("a name that two have gave %v", err)
		}
		if s, err := Find(class, "2"); err != nil || s.ID != "2" {
			t.Errorf("an id gave %v, %v", s, err)
		}
	}
}

func TestAPlainClass(t *testing.T) {
	paths := texts{"week/A/freeze.ts": "code", "week/B.ts": "code"}.saved(t)
	if class := open(t, paths[1]); len(class) != 2 {
		t.Errorf("the zip of a class's folder gave %v", class)
	}
	folder := filepath.Join(paths[0], "week")
	if err := os.Mkdir(filepath.Join(folder, "C"), 0o777); err != nil {
		t.Fatal(err)
	}
	if class := open(t, folder); len(class) != 3 || class[2].Answers([]Wanted{freeze})[0].Problem == nil {
		t.Errorf("with an empty folder it gave %v", class)
	}
}

func TestAnExportIsNotTakenForOneAnswer(t *testing.T) {
	for _, path := range (texts{"export/a_1_2_freeze.ts": "code"}).saved(t) {
		if _, err := Open(path); !errors.Is(err, ErrIsExport) {
			t.Errorf("%s gave %v", path, err)
		}
	}
	for _, path := range (texts{"freeze.ts": "code", "notes_2026_03_02.txt": ""}).saved(t) {
		if s, err := Open(path); err != nil || s.Answers([]Wanted{freeze})[0].Problem != nil {
			t.Errorf("%s gave %v", path, err)
		}
	}
}
