package format

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
)

// Prose is one paragraph.
type Prose []Span

// A Span is a stretch of a paragraph in one style.
type Span struct {
	Style Style
	Text  string
	Line  int
}

// A Style says what a Span's text is.
type Style uint8

// The styles.
const (
	Plain   Style = iota
	Strong        // *a new word*
	Code          // `a name`
	Key           // {an-action}, to be shown as the key that the user has for it
	Listing       // lines of code between two lines of ```, as a paragraph of their own
)

// markup does not match the stars in 2 * 3 * 4, or the braces in {x: 1}.
var markup = regexp.MustCompile("`[^`]+`" + `|\*[^*\s](?:[^*]*[^*\s])?\*|\{[A-Za-z][A-Za-z.-]*\}`)

var styleByMark = map[byte]Style{'`': Code, '*': Strong, '{': Key}

// prose finds the styles in text, whose lines follow each other in the file.
func prose(text Field) Prose {
	var spans Prose
	line := text.Line
	add := func(style Style, from, to int) {
		if from == to {
			return
		}
		span := Span{style, joinLines(text.Value, from, to), line}
		line += strings.Count(text.Value[from:to], "\n")
		if style == Key {
			span.Text = strings.ToLower(span.Text)
		}
		spans = append(spans, span)
	}
	done := 0
	for _, match := range markup.FindAllStringIndex(text.Value, -1) {
		add(Plain, done, match[0])
		add(styleByMark[text.Value[match[0]]], match[0]+1, match[1]-1)
		done = match[1]
	}
	add(Plain, done, len(text.Value))
	return spans
}

// text returns a paragraph or a listing as prose.
func (i item) text() Prose {
	if i.name == listing {
		return Prose{{Listing, i.Value, i.Line}}
	}
	return prose(i.Field)
}

// CheckKeys finds an {action} in a file's paragraphs that is not among the given ones.
func CheckKeys(file string, paragraphs []Prose, actions []string) error {
	for _, span := range slices.Concat(paragraphs...) {
		if span.Style == Key && !slices.Contains(actions, span.Text) {
			return &userfile.Mistake{File: file, Line: span.Line, Err: fmt.Errorf("no key has the action %q.%s For the braces themselves, write `{%[1]s}`",
				span.Text, english.Suggest(span.Text, actions))}
		}
	}
	return nil
}
