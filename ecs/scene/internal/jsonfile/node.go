package jsonfile

import (
	"bytes"
	"iter"
	"sync"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// A Node is the place of a value in a file whose syntax is sound. The zero Node
// stands for a value that was left out, and reads as null.
type Node struct {
	file    *file
	at, end uint32
}

func (n Node) raw() []byte { return n.file.text[n.at:n.end] }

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

// parts yields the values inside a node of some kind. In an object, names and values take turns.
func (n Node) parts(kind value.Kind) iter.Seq[Node] {
	return func(yield func(Node) bool) {
		if n.Kind() != kind {
			return
		}
		r := n.open()
		defer readers.Put(r)
		for r.passBracket(); r.more(); {
			if !yield(r.next()) {
				return
			}
		}
	}
}

// Items yields the items of a list.
func (n Node) Items() iter.Seq[Node] { return n.parts(value.List) }

// Members yields the names and values of an object.
func (n Node) Members() iter.Seq2[Node, Node] {
	return func(yield func(name, item Node) bool) {
		var name Node
		for part := range n.parts(value.Object) {
			if !name.Exists() {
				name = part
				continue
			}
			if !yield(name, part) {
				return
			}
			name = Node{}
		}
	}
}

// Text returns text without its quotes and escapes, and "" for anything else.
func (n Node) Text() string {
	if n.Kind() != value.Text {
		return ""
	}
	var buffer [64]byte
	text, _ := jsontext.AppendUnquote(buffer[:0], n.raw()) // Half of a character becomes U+FFFD.
	return string(text)
}

// Scalar returns text, a number, true or false, and null for anything else.
func (n Node) Scalar() value.Value {
	switch n.Kind() {
	case value.Text:
		return value.OfText(n.Text())
	case value.Bool:
		return value.OfBool(n.file.text[n.at] == 't')
	case value.Number:
		return value.ParseNumber(string(n.raw()))
	}
	return value.Value{}
}

// A reader goes through the text of one node. Open has checked the syntax, so it meets no errors.
type reader struct {
	jsontext.Decoder
	node Node
	text bytes.Buffer
}

// readers are used again, because a large scene has millions of small objects.
var readers = sync.Pool{New: func() any { return new(reader) }}

func (n Node) open() *reader {
	r := readers.Get().(*reader)
	r.node, r.text = n, *bytes.NewBuffer(n.raw())
	r.Reset(&r.text, userfile.LenientJSON...)
	return r
}

// passBracket goes past the beginning or end of a list or an object, and returns which it was.
func (r *reader) passBracket() jsontext.Kind {
	bracket, _ := r.ReadToken()
	return bracket.Kind()
}

// more reports whether the list or object goes on.
func (r *reader) more() bool { return r.PeekKind() != '}' && r.PeekKind() != ']' }

// next goes past a value or a name, and returns its place.
func (r *reader) next() Node {
	raw, _ := r.ReadValue()
	end := r.node.at + uint32(r.InputOffset())
	return Node{r.node.file, end - uint32(len(raw)), end}
}
