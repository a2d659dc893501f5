package userfile

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"regexp"
	"strings"
)

// headSize is how much of a file is read to tell its kind.
const headSize = 1 << 20

// A Kind recognises a file by its content, whatever its name. An empty file is of every kind.
type Kind struct {
	name    string
	matches func(head []byte) bool
}

// The kinds that several commands write.
var (
	Scene      = Kind{"a scene", isScene}
	Recording  = NewKind("a recording", `(?i)^(\s*#[^\r\n]*[\r\n])*\s*ecs-sandbox\s+recording\b`)
	CPUProfile = Kind{"a CPU profile", isCPUProfile}
)

// NewKind returns the kind of the files whose beginning matches a regular expression,
// once any byte order mark is taken off. Errors use the name, such as "a table".
func NewKind(name, pattern string) Kind { return Kind{name, regexp.MustCompile(pattern).Match} }

func (k Kind) check(file io.Reader) error {
	head, goesOn, err := ReadText(file, headSize)
	isEmpty := !goesOn && len(bytes.TrimSpace(head)) == 0
	if err != nil || isEmpty || k.matches(head) {
		return err
	}
	return fmt.Errorf("it holds something other than %s, which would be lost. Name another file, or delete it first", k.name)
}

// isScene looks for a JSON object with a list of entities, and without a prefab's root.
func isScene(head []byte) (found bool) {
	decoder := json.NewDecoder(bytes.NewReader(head))
	if first, _ := decoder.Token(); first != json.Delim('{') {
		return false
	}
	for decoder.More() {
		token, _ := decoder.Token()
		key, _ := token.(string)
		if strings.EqualFold(key, "rootEntityId") {
			return false
		}
		afterKey := bytes.TrimLeft(head[decoder.InputOffset():], ": \t\r\n")
		found = found || strings.EqualFold(key, "entities") && bytes.HasPrefix(afterKey, []byte("["))
		if decoder.Decode(new(json.RawMessage)) != nil {
			break // a large scene goes on past the head
		}
	}
	return found
}

// isCPUProfile looks inside, because pprof's files are compressed like many others.
func isCPUProfile(head []byte) bool {
	unpacked, err := gzip.NewReader(bytes.NewReader(head))
	if err != nil {
		return false
	}
	content, _ := io.ReadAll(io.LimitReader(unpacked, 16*headSize)) // what comes before an error is enough
	// These are the first entries of its table of strings.
	return bytes.Contains(content, []byte("\x07samples2\x05count2\x03cpu"))
}
