package jsontext

import (
	"bytes"
	"encoding/json"
	"iter"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/value"
)

const space = " \t\r\n"

// A Node is the place of a value in a file whose syntax is sound. The zero Node
// stands for a value that was left out, and reads as null.
type Node struct {
	file *file
	at   int
}

// Exists reports whether n is in a file.
func (n Node) Exists() bool { return n.file != nil }

// Kind says what n holds.
func (n Node) Kind() value.Kind {
	if !n.Exists() {
		return value.Null
	}
	switch n.file.text[n.at] {
	case '{':
		return value.Object
	case '[':
		return value.List
	case '"':
		return value.Text
	case 't', 'f':
		return value.Bool
	case 'n':
		return value.Null
	}
	return value.Number
}

// Items yields the items of a list.
func (n Node) Items() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		if n.Kind() != value.List {
			return
		}
		for f, at := n.file, n.file.next(n.at+1); f.text[at] != ']' && yield(Node{f, at}); {
			at = f.next(f.skip(at))
		}
	}
}

// Members yields the names and values of an object.
func (n Node) Members() iter.Seq2[Node, Node] {
	return func(yield func(name, item Node) bool) {
		if n.Kind() != value.Object {
			return
		}
		for f, at := n.file, n.file.next(n.at+1); f.text[at] != '}'; {
			item := f.next(f.skip(at))
			if !yield(Node{f, at}, Node{f, item}) {
				return
			}
			at = f.next(f.skip(item))
		}
	}
}

// Text returns text without its quotes and escapes, and "" for anything else.
func (n Node) Text() (text string) {
	if n.Kind() != value.Text {
		return ""
	}
	quoted := n.file.text[n.at:n.file.skipText(n.at)]
	if bytes.IndexByte(quoted, '\\') < 0 {
		return string(quoted[1 : len(quoted)-1])
	}
	return unescape(quoted)
}

func unescape(quoted []byte) (text string) {
	_ = json.Unmarshal(quoted, &text) // Open has checked it
	return text
}

// Scalar returns text, a number, true or false, and null for anything else.
func (n Node) Scalar() value.Value {
	switch n.Kind() {
	case value.Text:
		return value.OfText(n.Text())
	case value.Bool:
		return value.OfBool(n.file.text[n.at] == 't')
	case value.Number:
		return value.ParseNumber(string(n.file.text[n.at:n.file.skip(n.at)]))
	}
	return value.Value{}
}

func (f *file) skipSpace(at int) int {
	for at < len(f.text) && (f.text[at] == ' ' || f.text[at] == '\n' || f.text[at] == '\t' || f.text[at] == '\r') {
		at++
	}
	return at
}

// next passes over a comma or a colon, and the space around it.
func (f *file) next(at int) int {
	at = f.skipSpace(at)
	if f.text[at] == ',' || f.text[at] == ':' {
		return f.skipSpace(at + 1)
	}
	return at
}

// skip returns the end of the value that begins there.
func (f *file) skip(at int) int {
	switch f.text[at] {
	case '"':
		return f.skipText(at)
	case '{', '[':
		end, _ := f.skipBrackets(at)
		return end
	}
	for at < len(f.text) && f.text[at] > ' ' && f.text[at] != ',' && f.text[at] != ']' && f.text[at] != '}' {
		at++
	}
	return at
}

func (f *file) skipText(at int) int {
	text := f.text
	for at++; at < len(text) && text[at] != '"'; at++ {
		if text[at] == '\\' {
			at++
		}
	}
	return at + 1
}

// skipBrackets stops early where they are nested too deeply. It is safe on any text.
func (f *file) skipBrackets(at int) (end int, tooDeep bool) {
	for depth, text := 0, f.text; at < len(text); at++ {
		switch text[at] {
		case '"':
			at = f.skipText(at) - 1
		case '{', '[':
			depth++
			if depth > MaxNesting {
				return at, true
			}
		case '}', ']':
			depth--
			if depth == 0 {
				return at + 1, false
			}
		}
	}
	return at, false
}
