package source

import (
	"go/scanner"
	"go/token"
	"path"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/tokens"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/theme"
)

// maxHighlighted is the size of file beyond which colouring it would hold up the screen.
const maxHighlighted = 256 << 10

// A Role says how a piece of code is coloured.
type Role uint8

// The roles.
const (
	plain Role = iota
	keyword
	comment
	quoted
	number
	sign
	// definition is for a type, a component and the like, and function for a name that is called.
	definition
	function
)

// Ink returns the role's ink in a theme.
func (r Role) Ink(th *theme.Theme) theme.Ink {
	return [...]theme.Ink{
		plain: th.Text, keyword: th.Keyword, comment: th.Faint, quoted: th.String,
		number: th.Number, sign: th.Muted, definition: th.Component, function: th.System,
	}[r]
}

// Colours has the role of each byte of some code.
type Colours []Role

// At returns the role at an offset, also at one past the end.
func (c Colours) At(offset int) Role {
	if offset >= len(c) {
		return plain
	}
	return c[offset]
}

func (c Colours) set(offset int, text string, role Role) {
	for i := offset; i < min(len(c), offset+len(text)); i++ {
		c[i] = role
	}
}

// Colour returns the colours of some code. The file's name tells the language.
func Colour(name, code string) Colours {
	if len(code) > maxHighlighted {
		return nil
	}
	colours := make(Colours, len(code))
	if strings.EqualFold(path.Ext(name), ".go") {
		colours.setGo(code)
	} else {
		colours.setScript(code)
	}
	return colours
}

var scriptRoles = map[tokens.Kind]Role{tokens.Keyword: keyword, tokens.Comment: comment, tokens.Text: quoted, tokens.Number: number, tokens.Sign: sign}

func (c Colours) setScript(code string) {
	for _, t := range tokens.Split(code) {
		role := scriptRoles[t.Kind]
		switch {
		case t.Kind != tokens.Name:
		case t.Text == "from" && strings.HasPrefix(code[t.End():], " '"):
			role = keyword
		case 'A' <= t.Text[0] && t.Text[0] <= 'Z':
			role = definition
		case strings.HasPrefix(code[t.End():], "("):
			role = function
		}
		c.set(t.Offset, t.Text, role)
	}
}

func (c Colours) setGo(code string) {
	file := token.NewFileSet().AddFile("", -1, len(code))
	var s scanner.Scanner
	s.Init(file, []byte(code), nil, scanner.ScanComments)
	for at, kind, literal := s.Scan(); kind != token.EOF; at, kind, literal = s.Scan() {
		offset, role := file.Offset(at), plain
		switch {
		case kind.IsOperator():
			role, literal = sign, kind.String()
		case kind.IsKeyword():
			role = keyword
		case kind == token.COMMENT:
			role = comment
		case kind == token.STRING || kind == token.CHAR:
			role = quoted
		case slices.Contains([]token.Token{token.INT, token.FLOAT, token.IMAG}, kind):
			role = number
		case slices.Contains(predeclared, literal):
			role = definition
		case strings.HasPrefix(code[min(len(code), offset+len(literal)):], "("):
			role = function
		}
		c.set(offset, literal, role)
	}
}

var predeclared = strings.Fields("any bool byte error float32 float64 int int32 int64 rune string uint uint8 uint32 uint64 true false nil")

// Highlight returns code as styled lines that are safe to show. The file's name tells the language.
func Highlight(name, code string, th *theme.Theme) (lines []string) {
	code = spacing.Replace(code)
	colours, offset := Colour(name, code), 0
	for line := range strings.Lines(code) {
		var styled strings.Builder
		for from, end := offset, offset+len(strings.TrimSuffix(line, "\n")); from < end; {
			to := from + 1
			for to < end && colours.At(to) == colours.At(from) {
				to++
			}
			styled.WriteString(colours.At(from).Ink(th).Render(english.Safe(code[from:to])))
			from = to
		}
		lines, offset = append(lines, styled.String()), offset+len(line)
	}
	return lines
}
