package jsonfile

import (
	"bytes"
	"sync"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
)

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
