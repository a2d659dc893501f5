// Package source finds and highlights the code of a sim's systems.
package source

import (
	"bytes"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
)

// Read returns a file that a system was compiled from. It looks among the sim's own
// files first, since the disk that it was built on may be far away.
func Read(files fs.FS, name string) (string, error) {
	var data []byte
	err := fs.ErrNotExist
	for rest, more := filepath.ToSlash(name), files != nil; more && err != nil; _, rest, more = strings.Cut(rest, "/") {
		data, err = fs.ReadFile(files, rest)
	}
	// A script has all its files with it, and one that was shared must not name any other.
	if err != nil && (files == nil || path.Ext(name) == ".go") {
		data, err = os.ReadFile(name)
	}
	if err != nil {
		return "", err
	}
	data, err = io.ReadAll(userfile.Text(bytes.NewReader(data)))
	return strings.ToValidUTF8(string(data), "\ufffd"), err
}

var spacing = strings.NewReplacer("\r\n", "\n", "\t", "  ")

// Column returns how many cells the first characters of a line take, once it is highlighted.
func Column(line string, characters int) int {
	runes := []rune(strings.TrimSuffix(line, "\r"))
	return text.Width(english.Safe(spacing.Replace(string(runes[:max(0, min(characters, len(runes)))]))))
}
