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

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/theme"
)

// maxHighlighted is the size of file beyond which colouring it would hold up the screen.
const maxHighlighted = 256 << 10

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

// Highlight returns code as styled lines that are safe to show. The file's name tells the language.
func Highlight(name, code string, th *theme.Theme) []string {
	code = spacing.Replace(code)
	tokens := []chroma.Token{{Type: chroma.Text, Value: code}}
	if lexer := lexers.Get(strings.TrimPrefix(path.Ext(name), ".")); lexer != nil && len(code) <= maxHighlighted {
		if coloured, err := chroma.Tokenise(lexer, nil, code); err == nil {
			tokens = coloured
		}
	}
	var lines []string
	for _, tokens := range chroma.SplitTokensIntoLines(tokens) {
		var line strings.Builder
		for _, token := range tokens {
			line.WriteString(inkOf(token.Type, th).Render(english.Safe(strings.TrimSuffix(token.Value, "\n"))))
		}
		lines = append(lines, line.String())
	}
	return lines
}

func inkOf(kind chroma.TokenType, th *theme.Theme) theme.Ink {
	switch {
	case kind == chroma.KeywordType || kind == chroma.NameBuiltin:
		return th.Component
	case kind == chroma.NameFunction:
		return th.System
	case kind.InCategory(chroma.Keyword):
		return th.Keyword
	case kind.InCategory(chroma.Comment):
		return th.Faint
	case kind.InSubCategory(chroma.LiteralString):
		return th.String
	case kind.InSubCategory(chroma.LiteralNumber):
		return th.Number
	case kind.InCategory(chroma.Operator) || kind.InCategory(chroma.Punctuation):
		return th.Muted
	}
	return th.Text
}
