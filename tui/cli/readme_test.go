package cli

import (
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/natefinch/atomic"
)

const readme = projectRoot + "/README.md"

var rewritePicture = flag.Bool("update", false, "rewrite the README's picture")

func TestTheReadmesPictureIsWhatItsCommandPrints(t *testing.T) {
	t.Parallel()
	page := read(t, readme)
	found := regexp.MustCompile("(?s)```text\n(.*?)```\n\nThat is a real screen: `go run \\. (.*?)`").FindStringSubmatch(page)
	if found == nil {
		t.Fatal("found no picture")
	}
	picture := succeed(t, command(t, "ecs-sandbox", words(found[2])...))
	if *rewritePicture {
		if err := atomic.WriteFile(readme, strings.NewReader(strings.Replace(page, found[1], picture, 1))); err != nil {
			t.Fatal(err)
		}
	} else if picture != found[1] {
		t.Errorf("the command now prints another screen. If it is right, test with -update:\n%s", picture)
	}
}

func TestTheReadmeListsEveryPageAndEveryLinkLeadsSomewhere(t *testing.T) {
	pages, _ := filepath.Glob(projectRoot + "/docs/*.md")
	for _, page := range pages {
		if !strings.Contains(read(t, readme), "(docs/"+filepath.Base(page)+")") {
			t.Errorf("the README does not list %s", page)
		}
	}
	for _, page := range append(pages, readme) {
		for _, link := range matches(`\]\(([\w./-]+\.\w+|[\w./-]+/)[#)]`, read(t, page)) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(page), link)); err != nil {
				t.Errorf("%s: %v", page, err)
			}
		}
	}
}
