package format

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	version   = 1
	mostBytes = 256 << 10
	mostPages = 100
)

// Read parses a lesson file. The error for a mistake in it is an [*Error].
func Read(file string, source io.Reader) (*Lesson, error) {
	decoded := transform.NewReader(source, unicode.BOMOverride(transform.Nop))
	data, err := io.ReadAll(io.LimitReader(decoded, mostBytes+1))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	if len(data) > mostBytes {
		return nil, fmt.Errorf("%s: a lesson file can be at most %d KiB. Split it into several", file, mostBytes>>10)
	}
	lesson := &Lesson{File: file}
	if wrong := lesson.parse(string(data)); wrong != nil {
		wrong.File = file
		return nil, wrong
	}
	return lesson, nil
}

func (l *Lesson) parse(text string) *Error {
	for i, line := range strings.Split(text, "\n") {
		if !utf8.ValidString(line) {
			return mistake(i+1, "this is not UTF-8 text. Save the file as UTF-8")
		}
	}
	// The version comes first, since a newer file may hold anything after it.
	items, unreadable := scan(text)
	if wrong := cmp.Or(checkVersion(items), unreadable); wrong != nil {
		return wrong
	}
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
		if len(l.Pages) == mostPages {
			return mistake(items[0].Line, "a lesson can have at most %d pages. Split it into several", mostPages)
		}
		title := items[0]
		var body []item
		body, items = untilHeading(items[1:])
		if previous, wrong = parsePage(title, body, previous); wrong != nil {
			return wrong
		}
		l.Pages = append(l.Pages, previous)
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

func checkVersion(items []item) *Error {
	if len(items) == 0 || items[0].name != "lesson" {
		return mistake(1, "this is not a lesson file, which begins with the line: lesson: %d", version)
	}
	switch given, err := strconv.Atoi(items[0].words().Value); {
	case err != nil || given < 1:
		return mistake(items[0].Line, "%q is not a version of the format. Write: lesson: %d", items[0].Value, version)
	case given > version:
		return mistake(items[0].Line, "this lesson has format %d, and needs a newer ecs-sandbox. This one reads format %d", given, version)
	}
	return nil
}

// parseHead reads what stands before the first page, and returns the script.
func (l *Lesson) parseHead(head []item) (Field, *Error) {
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
func checkFields(items []item, once []string) *Error {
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
