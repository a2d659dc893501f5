package format

import (
	"regexp"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
)

// An item is a field, a heading, a paragraph or a listing. The lines of its value
// are joined by newlines.
type item struct {
	name string
	Field
}

// The names of the items that are not fields.
const (
	heading   = "#"
	paragraph = ""
	listing   = "```"
)

var (
	headFields = []string{"lesson", "title", "about", "skip", "script"}
	pageFields = []string{
		"panels", "source", "error-of", "script", "dt", "start", "select",
		"right", "wrong", "why", "goal", "trap", "when", "for", "hint", "then",
	}
	lessonFields = slices.Concat(headFields, pageFields)
	fieldLine    = regexp.MustCompile(`^([A-Za-z-]+)\s*:\s*(.*)$`)
)

// A scanner cuts a file into items. It knows the names of its format's fields.
type scanner struct{ fields []string }

// scan returns the items. With an error come those before it.
func (s scanner) scan(text string) ([]item, *userfile.Mistake) {
	var items []item
	lines := strings.Split(userfile.PlainLineEnds(text), "\n")
	for at := 0; at < len(lines); {
		line := strings.TrimSpace(lines[at])
		next := item{paragraph, Field{at + 1, line}}
		rest := lines[at+1:]
		var more []string
		switch name, value, isField := s.field(line); {
		case line == "" || isComment(line):
			at++
			continue
		case strings.HasPrefix(line, heading):
			next.name, next.Value = heading, strings.TrimSpace(strings.TrimLeft(line, heading))
			// Version 1 began without skip:, so a page may have text that begins with "Skip:".
			s.fields = slices.DeleteFunc(slices.Clone(s.fields), func(name string) bool { return name == "skip" })
		case strings.HasPrefix(line, listing):
			end := slices.IndexFunc(rest, func(line string) bool { return strings.TrimSpace(line) == listing })
			if end < 0 {
				return items, mistake(at+1, "this code never ends. Close it with a line of %s", listing)
			}
			next.name, next.Value = listing, strings.Join(rest[:end], "\n")
			at += end + 1
		case isField:
			next.name, next.Value = name, value
			more = s.continuation(rest, indent(lines[at])+1)
		case name != "" && strings.HasPrefix(line, name): // The line begins with a word in small letters and a colon.
			return items, mistake(at+1, "there is no field %q.%s If this is text, begin it with a capital", name, english.Suggest(name, s.fields))
		default:
			more = s.continuation(rest, 0)
		}
		next.Value = strings.Join(append([]string{next.Value}, more...), "\n")
		items = append(items, next)
		at += 1 + len(more)
	}
	return items, nil
}

// field splits a line of the form "name: value", and reports whether the format has that name.
func (s scanner) field(line string) (name, value string, known bool) {
	parts := fieldLine.FindStringSubmatch(line)
	if parts == nil {
		return "", "", false
	}
	name = strings.ToLower(parts[1])
	return name, parts[2], slices.Contains(s.fields, name)
}

// continuation returns the first lines that begin nothing new, and are indented by at least minIndent.
func (s scanner) continuation(lines []string, minIndent int) (more []string) {
	for _, raw := range lines {
		line := strings.TrimSpace(raw)
		_, _, isField := s.field(line)
		if line == "" || isField || indent(raw) < minIndent || isComment(line) ||
			strings.HasPrefix(line, heading) || strings.HasPrefix(line, listing) {
			break
		}
		more = append(more, line)
	}
	return more
}

func isComment(line string) bool { return strings.HasPrefix(line, "//") }

func indent(line string) int { return len(line) - len(strings.TrimLeft(line, " \t\u00a0")) }

// words returns an item's value on one line.
func (i item) words() Field {
	return Field{i.Line, strings.TrimSpace(joinLines(i.Value, 0, len(i.Value)))}
}

// list returns the parts of an item's value between its commas.
func (i item) list() (parts []Field) {
	for part := range strings.SplitSeq(i.words().Value, ",") {
		part = strings.TrimSpace(part)
		if part != "" {
			parts = append(parts, Field{i.Line, part})
		}
	}
	return parts
}
