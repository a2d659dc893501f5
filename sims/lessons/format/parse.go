package format

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
)

const (
	version  = 1
	maxBytes = 256 << 10
	maxPages = 100
)

// Read parses a lesson file. The error for a mistake in it is a [*userfile.Mistake].
func Read(file string, source io.Reader) (*Lesson, error) {
	lesson := &Lesson{File: file}
	if err := readFile(file, source, "lesson", lessonFields, lesson.parse); err != nil {
		return nil, err
	}
	return lesson, nil
}

// readFile cuts a file into items, and passes them to parse. The file's first field
// must be its kind, with the version as the value.
func readFile(file string, source io.Reader, kind string, fields []string, parse func([]item) *userfile.Mistake) error {
	data, tooLong, err := userfile.ReadText(source, maxBytes)
	if err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	if userfile.IsZip(data) {
		return fmt.Errorf("%s: this is a zip. Unpack it, and name the folder", file)
	}
	if tooLong {
		return fmt.Errorf("%s: this file can be at most %d KiB. Split it into several", file, maxBytes>>10)
	}
	// The version is checked before the rest, since a newer file may hold anything after it.
	items, unreadable := scanner{fields}.scan(string(data))
	wrong := cmp.Or(checkEncoding(data), checkVersion(kind, items), unreadable)
	if wrong == nil {
		wrong = parse(items)
	}
	if wrong != nil {
		wrong.File = file
		return wrong
	}
	return nil
}

func checkEncoding(text []byte) *userfile.Mistake {
	if at, found := userfile.FirstInvalidByte(text); found {
		return mistake(bytes.Count(text[:at], []byte("\n"))+1, userfile.NotUTF8)
	}
	return nil
}

func (l *Lesson) parse(items []item) *userfile.Mistake {
	head, items := untilHeading(items)
	script, wrong := l.parseHead(head)
	if wrong != nil {
		return wrong
	}
	if len(items) == 0 {
		return mistake(head[len(head)-1].Line, "the lesson has no pages. Begin one with a heading, such as: # Welcome")
	}
	previous := Page{Panels: []string{"world"}, Setup: Setup{Script: script}}
	for len(items) > 0 {
		if len(l.Pages) == maxPages {
			return mistake(items[0].Line, "a lesson can have at most %d pages. Split it into several", maxPages)
		}
		title := items[0]
		var body []item
		body, items = untilHeading(items[1:])
		page, wrong := parsePage(title, body, previous)
		if wrong != nil {
			return wrong
		}
		l.Pages, previous = append(l.Pages, page), page
	}
	l.Pages[0].Fresh = true
	return nil
}

func untilHeading(items []item) (before, rest []item) {
	if at := slices.IndexFunc(items, func(i item) bool { return i.name == heading }); at >= 0 {
		return items[:at], items[at:]
	}
	return items, nil
}

func checkVersion(kind string, items []item) *userfile.Mistake {
	if len(items) == 0 || items[0].name != kind {
		return mistake(1, "this is not a %s file, which begins with the line: %[1]s: %d", kind, version)
	}
	switch given, err := strconv.Atoi(items[0].words().Value); {
	case err != nil || given < 1:
		return mistake(items[0].Line, "%q is not a version of the format. Write: %s: %d", items[0].Value, kind, version)
	case given > version:
		return mistake(items[0].Line, "this %s has format %d, and needs a newer ecs-sandbox. This one reads format %d", kind, given, version)
	}
	return nil
}

// parseHead reads what stands before the first page, and returns the script.
func (l *Lesson) parseHead(head []item) (Field, *userfile.Mistake) {
	if wrong := checkFields(head, headFields); wrong != nil {
		return Field{}, wrong
	}
	base := filepath.Base(l.File)
	script := Field{head[0].Line, strings.TrimSuffix(base, filepath.Ext(base)) + ".ts"}
	for _, i := range head[1:] {
		switch i.name {
		case "title":
			l.Title = i.words().Value
		case "about":
			l.About = i.words().Value
		case "skip":
			l.Skip = i.words().Value
		case "script":
			script = i.words()
		default:
			return Field{}, mistake(i.Line, "this belongs on a page. Begin one above it with a heading, such as: # Welcome")
		}
	}
	if l.Title == "" {
		return Field{}, mistake(head[0].Line, "the lesson has no title. Add a line below this one, such as: title: My lesson")
	}
	return script, nil
}

// checkFields finds a field that is empty, or that is there twice and may be there once.
func checkFields(items []item, once []string) *userfile.Mistake {
	seen := map[string]int{}
	for _, i := range items {
		if i.name != listing && i.words().Value == "" {
			return mistake(i.Line, "%s: has nothing after it. Fill it in, or remove the line", i.name)
		}
		if line := seen[i.name]; line > 0 && slices.Contains(once, i.name) {
			return mistake(i.Line, "%s: is given in line %d already. Remove one of the two", i.name, line)
		}
		seen[i.name] = i.Line
	}
	return nil
}

var numbered = regexp.MustCompile(`^(\d{1,9})[-_. ]+([^-_. ].*)$`)

// SplitNumber returns 3 and "fall" for 03-fall. A name without a number gets 0, and so sorts first.
func SplitNumber(numberedName string) (number int, name string) {
	parts := numbered.FindStringSubmatch(numberedName)
	if parts == nil {
		return 0, numberedName
	}
	number, _ = strconv.Atoi(parts[1])
	return number, parts[2]
}
