package userfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
)

// MaxNesting is the limit on lists and objects inside each other.
const MaxNesting = 100

const space = " \t\r\n"

// LenientJSON accepts a repeated name, and an escape for half of a character. The reader of the value decides about those.
var LenientJSON = []jsontext.Options{jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)}

// FindJSONMistake says why a text is not JSON, and at which byte. The mistake is "" if it is JSON.
func FindJSONMistake(text []byte) (at int, mistake string) {
	if len(bytes.Trim(text, space)) == 0 {
		return 0, "the file is empty. It must hold a JSON object"
	}
	if at, found := FirstInvalidByte(text); found {
		return at, NotUTF8
	}
	if at, found := firstTooDeep(text); found {
		return at, fmt.Sprintf("this is nested deeper than the limit of %d levels. Flatten it", MaxNesting)
	}
	decoder := jsontext.NewDecoder(bytes.NewBuffer(text), LenientJSON...)
	if _, err := decoder.ReadValue(); err != nil {
		return explainJSON(text, err)
	}
	if rest := bytes.TrimLeft(text[decoder.InputOffset():], space); len(rest) > 0 {
		return len(text) - len(rest), "there is more after the end of the JSON. Remove it, or a closing bracket before it"
	}
	return 0, ""
}

func firstTooDeep(text []byte) (at int, found bool) {
	for decoder := jsontext.NewDecoder(bytes.NewBuffer(text), LenientJSON...); ; {
		if _, err := decoder.ReadToken(); err != nil || decoder.StackDepth() > MaxNesting {
			return int(decoder.InputOffset()) - 1, err == nil
		}
	}
}

// explainJSON names the mistakes that people make when they write JSON by hand.
func explainJSON(text []byte, err error) (at int, mistake string) {
	syntax, ok := errors.AsType[*jsontext.SyntacticError](err)
	if !ok || errors.Is(err, io.ErrUnexpectedEOF) {
		return len(bytes.TrimRight(text, space)), "the file ends too early. Is it cut off, or a closing bracket missing?"
	}
	at, said := int(syntax.ByteOffset), syntax.Err.Error()
	found, _ := utf8.DecodeRune(text[at:])
	before := bytes.TrimRight(text[:at], space)
	switch {
	case strings.Contains(said, "in string"):
		if found == '\\' {
			at++
			found, _ = utf8.DecodeRune(text[at:])
		}
		return at, fmt.Sprintf(`text cannot hold %q here. Close its quotes, or write a line break as \n and a backslash as \\. Write paths with /`, found)
	case (found == '}' || found == ']') && bytes.HasSuffix(before, []byte(",")):
		return len(before) - 1, fmt.Sprintf("JSON allows no comma before %q. Remove it", found)
	case found == '/' || found == '#':
		return at, "JSON has no comments. Remove this one"
	case strings.ContainsRune("'‘’“”", found):
		return at, fmt.Sprintf(`JSON puts text in straight double quotes. Write " for %c`, found)
	case found == 0:
		return at, "this is a zero byte. Save the file as UTF-8"
	case strings.Contains(said, "after object value"), strings.Contains(said, "after array element"):
		return at, fmt.Sprintf("found %q where a comma or the closing bracket belongs", found)
	case strings.Contains(said, "after object name"):
		return at, fmt.Sprintf("found %q where a colon belongs", found)
	case strings.Contains(said, "at start of string"):
		return at, fmt.Sprintf("found %q where a name in double quotes belongs", found)
	}
	return at, fmt.Sprintf("found %q where a value belongs: a number, text in double quotes, true, false, null, […] or {…}", found)
}
