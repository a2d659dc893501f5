// Package jsontext walks a JSON file without building a tree of it, and knows the
// line and column of every value. Package encoding/json checks the syntax, but
// cannot say where a value stands, which errors about its meaning need.
package jsontext

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/value"
)

// The limits of a file.
const (
	MaxBytes   = 1 << 30
	MaxNesting = 100
)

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
func Open(name string, data []byte) (Node, error) {
	if err := CheckSize(name, int64(len(data))); err != nil {
		return Node{}, err
	}
	text, err := decode(data)
	if err != nil {
		return Node{}, fmt.Errorf("%s: %w", name, err)
	}
	f := &file{name, text}
	root := Node{f, f.skipSpace(0)}
	switch {
	case root.at == len(text):
		return Node{}, Node{f, 0}.Errorf("the file is empty. It must hold a JSON object")
	case !utf8.Valid(text):
		return Node{}, Node{f, firstInvalid(text)}.Errorf("this is not UTF-8. Save the file as UTF-8")
	}
	if at, tooDeep := f.skipBrackets(root.at); tooDeep {
		return Node{}, Node{f, at}.Errorf("this is nested deeper than the limit of %d levels. Flatten it", MaxNesting)
	}
	if !json.Valid(text) {
		syntax, _ := errors.AsType[*json.SyntaxError](json.Unmarshal(text, &struct{}{}))
		return Node{}, f.explain(syntax)
	}
	return root, nil
}

// decode takes off a byte order mark. Most files have none, and a large one is not worth a copy.
func decode(data []byte) ([]byte, error) {
	if bytes.HasPrefix(data, []byte("{")) {
		return data, nil
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return text, err
}

func firstInvalid(text []byte) (at int) {
	for {
		r, size := utf8.DecodeRune(text[at:])
		if r == utf8.RuneError && size <= 1 {
			return at
		}
		at += size
	}
}

// explain names the slips that people make when they write JSON by hand.
func (f *file) explain(syntax *json.SyntaxError) error {
	said := syntax.Error()
	if strings.HasPrefix(said, "unexpected end") {
		end := len(bytes.TrimRight(f.text, space))
		return Node{f, end}.Errorf("the file ends too early. Is it cut off, or a closing bracket missing?")
	}
	place := Node{f, max(0, int(syntax.Offset)-1)}
	before := bytes.TrimRight(f.text[:place.at], space)
	found, _ := utf8.DecodeRune(f.text[place.at:])
	switch {
	case strings.Contains(said, "in string"):
		return place.Errorf(`text cannot hold %q here. Close its quotes, or write a line break as \n and a backslash as \\`, found)
	case (found == '}' || found == ']') && bytes.HasSuffix(before, []byte(",")):
		return Node{f, len(before) - 1}.Errorf("JSON allows no comma before %q. Remove it", found)
	case found == '/' || found == '#':
		return place.Errorf("JSON has no comments. Remove this one")
	case strings.ContainsRune("'‘’“”", found):
		return place.Errorf(`JSON puts text in straight double quotes. Write " for %c`, found)
	case found == 0:
		return place.Errorf("this is a zero byte. Save the file as UTF-8")
	case strings.Contains(said, "after top-level"):
		return place.Errorf("there is more after the end of the JSON. Remove it, or a closing bracket before it")
	case strings.Contains(said, "after object key:value"), strings.Contains(said, "after array element"):
		return place.Errorf("found %q where a comma or the closing bracket belongs", found)
	case strings.Contains(said, "after object key"):
		return place.Errorf("found %q where a colon belongs", found)
	case strings.Contains(said, "object key string"):
		return place.Errorf("found %q where a name in double quotes belongs", found)
	}
	return place.Errorf("found %q where a value belongs: a number, text in double quotes, true, false, null, […] or {…}", found)
}

// Of returns a value as if it were all of a file with that name.
func Of(name string, v value.Value) Node { return Node{&file{name, value.AppendJSON(nil, v)}, 0} }

// File returns the name of the file that n is in.
func (n Node) File() string { return n.file.name }

// Source returns the place where n begins. Columns count characters.
func (n Node) Source() core.Source {
	before := n.file.text[:n.at]
	line := before[bytes.LastIndexByte(before, '\n')+1:]
	return core.Source{File: n.file.name, Line: bytes.Count(before, []byte("\n")) + 1, Column: utf8.RuneCount(line) + 1}
}

// Errorf returns an error that begins with n's file, line and column.
func (n Node) Errorf(format string, args ...any) error {
	at := n.Source()
	return fmt.Errorf("%s:%d:%d: %s", at.File, at.Line, at.Column, Printable(fmt.Sprintf(format, args...)))
}

// Printable escapes the control codes that a file's text may bring into a message.
func Printable(message string) string {
	var out strings.Builder
	for _, r := range message {
		if r < ' ' || r >= 0x7f && r < 0xa0 {
			fmt.Fprintf(&out, `\u%04x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}
