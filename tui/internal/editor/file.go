package editor

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
)

// maxSize bounds a text, since all of it is coloured again after each key.
const maxSize = 256 << 10

var errTooLong = fmt.Errorf("the sandbox's editor takes at most %d KiB", maxSize>>10)

// anyText is the kind of a file that the user has chosen to edit.
var anyText = userfile.NewKind("text", "")

// A version is what a file has held at one time.
type version struct {
	text string
	// encoding writes the byte order mark that the file has had, if any.
	encoding encoding.Encoding
}

var encodingsByMark = map[string]encoding.Encoding{
	"\xef\xbb\xbf": unicode.UTF8BOM,
	"\xff\xfe":     unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
	"\xfe\xff":     unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
}

func readVersion(path string) (version, error) {
	if info, err := os.Stat(path); err == nil && info.Size() > 2*maxSize {
		return version{}, errTooLong
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return version{encoding: unicode.UTF8}, err
	}
	text, tooLong, err := userfile.ReadText(bytes.NewReader(data), maxSize)
	v := version{string(text), unicode.UTF8}
	for mark, marked := range encodingsByMark {
		if bytes.HasPrefix(data, []byte(mark)) {
			v.encoding = marked
		}
	}
	switch {
	case tooLong:
		return v, errTooLong
	case !utf8.Valid(text):
		return v, errors.New(userfile.NotUTF8)
	}
	return v, err
}

// save writes a text over the version that it was made from. If another program has changed the
// file since then, that program's version is first copied to a file of its own, whose name save returns.
func save(path, text, madeFrom string) (keptAs string, err error) {
	current, err := readVersion(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) || err == nil && current.text != madeFrom && current.text != text {
		if keptAs, err = keepCopy(path); err != nil {
			return "", err
		}
	}
	data := []byte(text)
	if current.encoding != nil {
		data, _ = current.encoding.NewEncoder().Bytes(data) // Each of these can write any valid text.
	}
	return keptAs, userfile.Write(path, anyText, data)
}

// keepCopy copies main.ts to the first of main.theirs-1.ts, main.theirs-2.ts and so on that is free.
func keepCopy(path string) (name string, err error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	ending := filepath.Ext(path)
	folder, name := filepath.Split(userfile.FreeName(strings.TrimSuffix(path, ending)+".theirs", ending))
	return name, userfile.Create(folder, map[string]string{name: string(data)})
}
