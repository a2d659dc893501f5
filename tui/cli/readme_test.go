package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const readme = projectRoot + "/README.md"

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
