package cli

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const readme = projectRoot + "/README.md"

func manualPages() []string {
	pages, _ := filepath.Glob(projectRoot + "/docs/*.md")
	return pages
}

func TestTheReadmeListsEveryPage(t *testing.T) {
	for _, page := range manualPages() {
		if !strings.Contains(read(t, readme), "(docs/"+filepath.Base(page)+")") {
			t.Errorf("the README does not list %s", page)
		}
	}
}

func TestEveryLinkLeadsToAFileAndAHeading(t *testing.T) {
	for _, page := range append(manualPages(), readme) {
		for _, link := range matches(`\]\(([\w./#-]+)\)`, read(t, page)) {
			file, anchor, hasAnchor := strings.Cut(link, "#")
			target := filepath.Join(filepath.Dir(page), cmp.Or(file, filepath.Base(page)))
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if hasAnchor && !slices.Contains(anchorsOf(read(t, target)), anchor) {
				t.Errorf("%s links to %s, and there is no such heading", page, link)
			}
		}
	}
}

// anchorsOf spells a page's headings as links name them.
func anchorsOf(page string) (anchors []string) {
	punctuation := regexp.MustCompile(`[^\w -]`)
	for _, heading := range matches(`(?m)^#+ (.*)$`, page) {
		anchors = append(anchors, strings.ReplaceAll(strings.ToLower(punctuation.ReplaceAllString(heading, "")), " ", "-"))
	}
	return anchors
}
