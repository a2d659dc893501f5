package browser

import (
	"bytes"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
)

func TestALinkOpensWhatItNames(t *testing.T) {
	v := newVisit(t)
	for _, c := range []struct{ link, want string }{
		{"learn", "learn"},
		{"learn/delta", "learn delta"},
		{"learn/学生", "learn 学生"},
		{" Practice/fall/ ", "practice fall"},
		{"sim/BOIDS", "boids"},
	} {
		if got := v.ask("link", c.link); got != c.want {
			t.Errorf("#%s gave %q, want %q", c.link, got, c.want)
		}
	}
}

func TestALinkNamesNoFlagFileOrCommand(t *testing.T) {
	v := newVisit(t)
	for link, words := range map[string]string{
		"learn/--check": "leads nowhere", "practice/../x": "leads nowhere", "learn//home/a.lesson": "leads nowhere", "resume": "leads nowhere",
		"run": "leads nowhere", "sim/resume": "no built-in sim", "sim/boid": `Did you mean "boids"`, "learn/\x1b[2J": `\x1b[2J`,
		"course/.config.zip": "cannot name a folder", "course/week3.zip": "could not be fetched",
	} {
		v.refuses(words, "link", link)
	}
}

func TestARunComesOutOfItsLinkWhole(t *testing.T) {
	v := newVisit(t)
	shared, err := os.ReadFile("../../testdata/released/bounce.esrec")
	if err != nil {
		t.Fatal(err)
	}
	link, err := Link("https://example.org/ecs/", shared)
	encoded, isLink := strings.CutPrefix(link, "https://example.org/ecs/#run/")
	if err != nil || !isLink {
		t.Fatalf("got %.60q, %v", link, err)
	}
	file := strings.TrimPrefix(v.ask("link", "run", v.given("link.txt", encoded+" \r\n")), "replay ")
	if got, err := os.ReadFile(file); err != nil || !bytes.Equal(got, shared) {
		t.Errorf("%s differs: %v", file, err)
	}

	for _, damaged := range []string{"", encoded[:len(encoded)-3], encoded[:40] + encoded[44:], encoded + "!"} {
		v.refuses("cut off or damaged", "link", "run", v.given("link.txt", damaged))
	}
	v.refuses("longer than the limit", "link", "run", v.given("link.txt", strings.Repeat("A", maxLinkBytes+1)))
}

func TestNoLinkIsMadeThatWouldBeRefused(t *testing.T) {
	noise := make([]byte, maxLinkBytes)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	for _, shared := range [][]byte{noise, make([]byte, maxLinkedRunBytes+1)} {
		if _, err := Link("", shared); err == nil || !strings.Contains(err.Error(), "Send it as a file") {
			t.Errorf("%d bytes gave %v", len(shared), err)
		}
	}
}

func TestALinkedCourseOutlastsABrokenZipAndNoConnection(t *testing.T) {
	v := newVisit(t)
	lesson := "lesson: 1\ntitle: Hello\nscript: hello.ts\n\n# One\nLook.\n"
	const want = "learn ~/courses/week3"
	if got := v.ask("link", "course/year9/week3.zip", v.givenZip("course.zip", map[string]string{"any/01-hello.lesson": lesson, "any/hello.ts": ""})); got != want {
		t.Errorf("got %q", got)
	}
	v.refuses("week3", "link", "course/week3.zip", v.givenZip("course.zip", map[string]string{"notes.txt": ""}))
	v.refuses("not a zip", "link", "course/week3.zip", v.given("course.zip", "<h1>Sign in</h1>"))
	if got := v.ask("link", "course/week3.zip"); got != want || !strings.Contains(v.news, "your last visit") {
		t.Errorf("got %q, and the news %q", got, v.news)
	}
	v.has("courses/week3/01-hello.lesson", lesson)
}
