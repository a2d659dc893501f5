// Package jsonfile walks a JSON file without building a tree of it. It knows the line and
// column of every value, which errors about its meaning need.
package jsonfile

import (
	"bytes"
	"fmt"
	"io"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// MaxBytes is the limit on the size of a file.
const MaxBytes = 1 << 30

type file struct {
	name string
	text []byte
}

// CheckSize refuses a file that is too large, which need not be read for that.
func CheckSize(name string, size int64) error {
	if size > MaxBytes {
		return fmt.Errorf("%s: the file is larger than the limit of %d MiB. Split it", name, MaxBytes>>20)
	}
	return nil
}

// Open checks that data is JSON, and returns its outermost value.
func Open(name string, data []byte) (_ Node, err error) {
	if err := CheckSize(name, int64(len(data))); err != nil {
		return Node{}, err
	}
	// Most files begin like this, and a large one is not worth a copy.
	if !bytes.HasPrefix(data, []byte("{")) {
		if data, err = io.ReadAll(userfile.Text(bytes.NewReader(data))); err != nil {
			return Node{}, fmt.Errorf("%s: %w", name, err)
		}
	}
	f := &file{name, data}
	if at, mistake := userfile.FindJSONMistake(data); mistake != "" {
		return Node{}, Node{file: f, at: uint32(at)}.Errorf("%s", mistake)
	}
	return f.root(), nil
}

func (f *file) root() Node {
	return Node{f, uint32(len(f.text) - len(bytes.TrimLeft(f.text, " \t\r\n"))), uint32(len(bytes.TrimRight(f.text, " \t\r\n")))}
}

// Of returns a value as if it were all of a file with that name.
func Of(name string, v value.Value) Node { return (&file{name, value.AppendJSON(nil, v)}).root() }

// File returns the name of the file that n is in.
func (n Node) File() string { return n.file.name }

// Source returns the place where n begins.
func (n Node) Source() trace.Source { return trace.SourceAfter(n.file.name, n.file.text[:n.at]) }

// Errorf returns an error that begins with n's file, line and column.
func (n Node) Errorf(format string, args ...any) error {
	at := n.Source()
	return fmt.Errorf("%s:%d:%d: %s", at.File, at.Line, at.Column, english.Safe(fmt.Sprintf(format, args...)))
}
