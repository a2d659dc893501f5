package progress

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
)

func fileWith(t *testing.T, content string) string {
	path := filepath.Join(t.TempDir(), "progress.txt")
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestTheSampleOfVersion1HoweverItIsSaved(t *testing.T) {
	data, err := os.ReadFile("../../../testdata/lessons/progress-v1.txt")
	if err != nil {
		t.Fatal(err)
	}
	want := map[string]Place{"entities": {Page: 0, Done: true}, "systems": {Page: 2, Done: false}}
	for _, text := range []string{string(data), strings.ReplaceAll(string(data), "\n", "\r"), "\ufeff" + strings.ReplaceAll(string(data), "\n", " \r\n")} {
		if got, err := Load(fileWith(t, text)); err != nil || !maps.Equal(got, want) {
			t.Errorf("%q gave %v, %v", text, got, err)
		}
	}
}

func TestALessonThatWasDoneStaysDone(t *testing.T) {
	path, odd := filepath.Join(t.TempDir(), "new", "progress.txt"), "C:\\my \"é\"\n.lesson"
	for _, place := range []Place{{Page: 3, Done: false}, {Page: 0, Done: true}, {Page: 1, Done: false}} {
		if err := Save(path, odd, place); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := Load(path); err != nil || !maps.Equal(got, map[string]Place{odd: {Page: 1, Done: true}}) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestDamageLosesNothing(t *testing.T) {
	const damage = "\"b\" pa\x00\xff"
	path := fileWith(t, "progress: 1\n\"a\" page 2\n"+damage+"\n\"c\" page 1 done")
	if err := Save(path, "d", Place{Page: 4}); err != nil {
		t.Fatal(err)
	}
	got, err := Load(path)
	if !maps.Equal(got, map[string]Place{"a": {Page: 1, Done: false}, "c": {Page: 0, Done: true}, "d": {Page: 4, Done: false}}) || err == nil || !strings.Contains(err.Error(), "line 3 ") {
		t.Errorf("got %v, %v", got, err)
	}
	if data, _ := os.ReadFile(path); !strings.Contains(string(data), damage) {
		t.Errorf("the damaged line is gone from %q", data)
	}
}

func TestANewerOrHugeFileIsLeftAlone(t *testing.T) {
	for _, text := range []string{"progress: 3\nwho knows", strings.Repeat("x", maxBytes+1)} {
		path := fileWith(t, text)
		err := Save(path, "a", Place{})
		if data, _ := os.ReadFile(path); err == nil || string(data) != text {
			t.Errorf("%.20q gave %v", text, err)
		}
	}
}

func FuzzSaveKeepsTheOtherLessons(f *testing.F) {
	f.Add("progress: 1\n\"a\" page 2 done\n\"b", "c")
	f.Fuzz(func(t *testing.T, content, lesson string) {
		want, _ := placesIn(lines(content))
		want[lesson] = Place{Page: 7, Done: true}.After(want[lesson])
		if got, _ := placesIn(lines(rewrite(lines(content), lesson, want[lesson]))); !maps.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	})
}

func TestAFirstTryIsKeptForGoodInAFileOfVersion1(t *testing.T) {
	path := fileWith(t, "progress: 1\n\"entities\" page 1 done\n\"systems\" page 3\n")
	for _, tries := range [][maxPages]Try{{0: Wrong, 2: Right}, {0: Right, 4: Right}} {
		if err := Save(path, "systems", Place{Page: 4, FirstTries: tries}); err != nil {
			t.Fatal(err)
		}
	}
	got, _ := os.ReadFile(path)
	want, err := os.ReadFile("../../../testdata/lessons/progress-v2.txt")
	if err != nil || string(got) != string(want) {
		t.Errorf("got %q, want %q (%v)", got, want, err)
	}
}

func lines(text string) []string { return strings.Split(userfile.PlainLineEnds(text), "\n") }

func TestAMergeKeepsTheMostOfEachComputer(t *testing.T) {
	path := fileWith(t, "progress: 2\n\"a\" page 5 wrong 2\n\"b\" page 1 done\n\"here\" page 2\n")
	if err := Merge(path, []byte("\ufeffprogress: 2\r\n\"a\" page 3 done right 2 3\r\n\"b\" page 4\r\n\"there\" page 2\r\n")); err != nil {
		t.Fatal(err)
	}
	want := map[string]Place{
		"a": {Page: 4, Done: true, FirstTries: [maxPages]Try{1: Wrong, 2: Right}}, "b": {Page: 3, Done: true}, "here": {Page: 1}, "there": {Page: 1},
	}
	if got, err := Load(path); err != nil || !maps.Equal(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
	if err := Merge(path, []byte("progress: 99\n")); err == nil {
		t.Error("a newer version was merged")
	}
}
