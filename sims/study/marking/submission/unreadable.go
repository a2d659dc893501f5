package submission

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
)

// maxScriptBytes is the compiler's limit. It is checked here too, so that a larger script is a problem and not a wrong answer.
const maxScriptBytes = 1 << 20

var errDocument = errors.New("this is a word processor's file or a PDF. Ask for the script as plain text")

// documentHeads begin a PDF, an older Word file, and the zip that a newer Word, Pages or LibreOffice file is.
var documentHeads = []string{"%PDF-", "\xd0\xcf\x11\xe0", "PK\x03\x04"}

// text returns as much as a script can have.
func (f file) text() []byte {
	text, _, _ := userfile.ReadText(bytes.NewReader(f.data), maxScriptBytes) // Memory can always be read.
	return text
}

// checkScript says why a file cannot be marked as an answer.
func (f file) checkScript() error {
	if f.err == nil && len(bytes.TrimSpace(f.text())) == 0 {
		return f.blame(errors.New("the file is empty. Ask for it again"))
	}
	return f.checkText()
}

func (f file) checkText() error {
	text := f.text()
	beginsWith := func(head string) bool { return bytes.HasPrefix(text, []byte(head)) }
	switch {
	case f.err != nil:
		return f.blame(f.err)
	case beginsWith(`{\rtf`):
		return f.blame(errors.New("this is a word processor's file (RTF). Ask for the script as plain text"))
	case slices.ContainsFunc(documentHeads, beginsWith):
		return f.blame(errDocument)
	case len(f.data) > maxScriptBytes:
		return f.blame(fmt.Errorf("it is larger than %d MiB, which is the limit. Ask for the script alone", maxScriptBytes>>20))
	case !utf8.Valid(text) || bytes.ContainsRune(text, 0): // UTF-16 without a byte order mark has zeros.
		return f.blame(errors.New(userfile.NotUTF8))
	}
	return nil
}

// checkImports says why one of the learner's own files that a script imports cannot be read.
func (w Wanted) checkImports(script file, files []file) error {
	folder, _ := path.Split(script.name)
	helpers := beside(folder, files)
	for _, imported := range script.imports() {
		name := strings.TrimPrefix(imported, folder) + ".ts"
		if _, isGiven := w.Given[name]; isGiven {
			continue
		}
		if err := helpers[name].checkText(); err != nil {
			return err
		}
		delete(helpers, name) // One look is enough.
	}
	return nil
}
