// Package progress keeps a learner's place in a small text file.
//
// Each lesson has a line of its own, and a save rewrites only that line. So damage
// costs at most the lines that it touches, and even those stay in the file.
package progress

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
)

const (
	version   = 1
	mostBytes = 1 << 20
)

// A Place says how far a learner has come in one lesson.
type Place struct {
	// Page is where to go on, counted from 0.
	Page int
	// Done is set once the lesson has been finished, and stays so.
	Done bool
}

var (
	versionLine = regexp.MustCompile(`(?i)^\s*progress\s*:\s*(\d+)\s*$`)
	placeLine   = regexp.MustCompile(`(?i)^\s*(".*")\s+page\s+([1-9]\d{0,3})(\s+done)?\s*$`)
)

// anyContent lets a damaged file be written again, since a save keeps every line of it.
var anyContent = userfile.NewKind("progress", "")

// Load returns the places by lesson. A file that is not there holds none. With an
// error come all the places that could be read.
func Load(path string) (map[string]Place, error) {
	lines, unreadable := read(path)
	places, damaged := placesIn(lines)
	if damaged > 0 {
		return places, fmt.Errorf("line %d is damaged, and is passed over. Mend it or delete it in %s", damaged, path)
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

// rewrite returns a file's text with one lesson's line replaced.
func rewrite(lines []string, lesson string, place Place) string {
	lines = slices.DeleteFunc(lines, func(line string) bool {
		name, old, ok := parse(line)
		replaced := ok && name == lesson
		place.Done = place.Done || replaced && old.Done
		return replaced || strings.TrimSpace(line) == "" || versionLine.MatchString(line)
	})
	entry := fmt.Sprintf("%q page %d", lesson, place.Page+1)
	if place.Done {
		entry += " done"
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
	return lesson, Place{Page: page - 1, Done: parts[3] != ""}, err == nil
}

func split(text string) []string {
	return strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n")
}

// read returns the lines of a file that it is safe to write again.
func read(path string) ([]string, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), mostBytes+1))
	if err != nil {
		return nil, err
	}
	if len(data) > mostBytes {
		return nil, fmt.Errorf("the file is larger than %d MiB, and is left alone. To start afresh, move away %s", mostBytes>>20, path)
	}
	lines := split(string(data))
	for _, line := range lines {
		if parts := versionLine.FindStringSubmatch(line); parts != nil {
			if given, _ := strconv.Atoi(parts[1]); given > version {
				return nil, fmt.Errorf("the file is from a newer ecs-sandbox, and is left alone: %s", path)
			}
		}
	}
	return lines, nil
}
