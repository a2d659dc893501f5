// Package progress serves the sandbox, and can change in any release.
// It keeps a learner's place in a small text file.
//
// Each lesson has a line of its own, and a save rewrites only that line. So damage
// costs at most the lines that it touches, and even those stay in the file.
package progress

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
)

// FileName is what a file of progress is called.
const FileName = "progress.txt"

const (
	version  = 2
	maxBytes = 1 << 20
	// maxPages is as many as a lesson can have.
	maxPages = 100
)

// A Place says how far a learner has come in one lesson.
type Place struct {
	// Page is where to go on, counted from 0.
	Page int
	// Done is set once the lesson has been finished, and stays so.
	Done bool
	// FirstTries says, by page, how the first answer to its question went. It never changes afterwards.
	FirstTries [maxPages]Try
}

// A Try is how an answer went.
type Try uint8

// The ways that an answer can go.
const (
	Untried Try = iota
	Right
	Wrong
)

// tryWords head the lists of pages in a line.
var tryWords = [...]string{Right: "right", Wrong: "wrong"}

// After returns the place with the results of an earlier one that cannot be lost, such as Done.
func (p Place) After(earlier Place) Place {
	p.Done = p.Done || earlier.Done
	for page, try := range earlier.FirstTries {
		p.FirstTries[page] = cmp.Or(try, p.FirstTries[page])
	}
	return p
}

// Pages returns the pages, counted from 1, on which the first answer went that way.
func (p Place) Pages(went Try) (pages []int) {
	for page, try := range p.FirstTries {
		if try == went {
			pages = append(pages, page+1)
		}
	}
	return pages
}

var (
	versionLine = regexp.MustCompile(`(?i)^\s*progress\s*:\s*(\d+)\s*$`)
	placeLine   = regexp.MustCompile(`(?i)^\s*(".*")\s+page\s+([1-9]\d{0,3})(\s+done)?(?:\s+right((?:\s+\d+)+))?(?:\s+wrong((?:\s+\d+)+))?\s*$`)
)

// anyContent lets a damaged file be written again, since a save keeps every line of it.
var anyContent = userfile.NewKind("progress", "")

// Load returns the places by lesson. A file that is not there holds none. With an
// error come all the places that could be read.
func Load(path string) (map[string]Place, error) {
	lines, unreadable := read(path)
	places, damaged := placesIn(lines)
	if damaged > 0 {
		return places, fmt.Errorf("line %d is damaged, and is passed over. Fix it or delete it in %s", damaged, path)
	}
	return places, unreadable
}

// placesIn also returns the first line that makes no sense, counted from 1, or 0.
func placesIn(lines []string) (places map[string]Place, damaged int) {
	places = map[string]Place{}
	for i, line := range lines {
		if lesson, place, ok := parse(line); ok {
			places[lesson] = place
		} else if damaged == 0 && strings.TrimSpace(line) != "" && !versionLine.MatchString(line) {
			damaged = i + 1
		}
	}
	return places, damaged
}

// Save writes down the place in one lesson. It reads the file first, so that
// sandboxes in two windows keep each other's progress.
func Save(path, lesson string, place Place) error {
	lines, err := read(path)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return userfile.Write(path, anyContent, []byte(rewrite(lines, lesson, place)))
}

// Merge adds the progress from another computer to a file. In each lesson, the further page counts.
func Merge(path string, other []byte) error {
	text, _, _ := userfile.ReadText(bytes.NewReader(other), maxBytes) // Reading from memory cannot fail.
	lines, err := linesOf(path, text)
	if err != nil {
		return err
	}
	own, _ := Load(path) // Save refuses a file that cannot be read.
	places, _ := placesIn(lines)
	for _, lesson := range slices.Sorted(maps.Keys(places)) {
		place := places[lesson]
		place.Page = max(place.Page, own[lesson].Page)
		if err := Save(path, lesson, place); err != nil {
			return err
		}
	}
	return nil
}

// rewrite returns a file's text with one lesson's line replaced.
func rewrite(lines []string, lesson string, place Place) string {
	lines = slices.DeleteFunc(lines, func(line string) bool {
		name, old, ok := parse(line)
		replaced := ok && name == lesson
		if replaced {
			place = place.After(old)
		}
		return replaced || strings.TrimSpace(line) == "" || versionLine.MatchString(line)
	})
	entry := fmt.Sprintf("%q page %d", lesson, place.Page+1)
	if place.Done {
		entry += " done"
	}
	for _, went := range []Try{Right, Wrong} {
		if pages := place.Pages(went); len(pages) > 0 {
			entry += " " + tryWords[went] + " " + strings.Trim(fmt.Sprint(pages), "[]")
		}
	}
	return fmt.Sprintf("progress: %d\n%s\n", version, strings.Join(append(lines, entry), "\n"))
}

func parse(line string) (lesson string, place Place, ok bool) {
	parts := placeLine.FindStringSubmatch(line)
	if parts == nil {
		return "", Place{}, false
	}
	lesson, err := strconv.Unquote(parts[1])
	page, _ := strconv.Atoi(parts[2])
	place = Place{Page: page - 1, Done: parts[3] != ""}
	for went, list := range []string{Right: parts[4], Wrong: parts[5]} {
		for number := range strings.FieldsSeq(list) {
			question, _ := strconv.Atoi(number)
			if question < 1 || question > maxPages {
				return "", Place{}, false
			}
			place.FirstTries[question-1] = Try(went)
		}
	}
	return lesson, place, err == nil
}

// read returns the lines of a file that it is safe to write again.
func read(path string) ([]string, error) {
	data, tooLong, err := userfile.ReadFile(path, maxBytes)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, err
	case tooLong:
		return nil, fmt.Errorf("the file is larger than %d MiB, and is left alone. To start again, move or delete %s", maxBytes>>20, path)
	}
	return linesOf(path, data)
}

func linesOf(path string, data []byte) ([]string, error) {
	lines := strings.Split(userfile.PlainLineEnds(string(data)), "\n")
	for _, line := range lines {
		if parts := versionLine.FindStringSubmatch(line); parts != nil {
			if given, _ := strconv.Atoi(parts[1]); given > version {
				return nil, fmt.Errorf("the file is from a newer ecs-sandbox, and is left alone: %s", path)
			}
		}
	}
	return lines, nil
}
