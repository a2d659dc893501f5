package canvas

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
	"github.com/rivo/uniseg"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
)

// Print writes one line of plain text, and returns the column at which it
// stopped. Control codes are dropped: spell them out first with [english.Safe].
func (c Canvas) Print(x, y int, line string, style Style) int {
	for line != "" && x < c.area.Dx() {
		if size := narrowCharSize(line); size > 0 {
			c.Set(x, y, line[:size], style)
			x, line = x+1, line[size:]
			continue
		}
		char, width := text.FirstChar(line)
		line = line[len(char):]
		if width > 0 && english.Safe(char) == char {
			c.setMeasured(x, y, char, width, style)
			x += width
		}
	}
	return x
}

// Draw writes lines of styled text, such as lipgloss makes, with their top left
// corner at x, y. Escape sequences other than styles are dropped.
func (c Canvas) Draw(x, y int, styled string) {
	if c.area.Empty() {
		return
	}
	var style Style
	for line := range strings.SplitSeq(styled, "\n") {
		if y >= c.area.Dy() {
			return
		}
		for column := x; line != ""; {
			plain, _, _ := strings.Cut(line, "\x1b")
			column, line = c.Print(column, y, plain, style), line[len(plain):]
			if line != "" {
				sequence, _, size, _ := ansi.DecodeSequence(line, ansi.NormalState, nil)
				style, line = c.grid.restyle(style, sequence), line[max(size, 1):]
			}
		}
		y++
	}
}

// narrowCharSize returns the length of the first character if it plainly takes one cell.
// Nearly all of a screen is such characters, and they need no Unicode tables.
func narrowCharSize(line string) int {
	first, size := utf8.DecodeRuneInString(line)
	next, _ := utf8.DecodeRuneInString(line[size:])
	if standsAlone(first) && (size == len(line) || standsAlone(next)) {
		return size
	}
	return 0
}

func standsAlone(r rune) bool {
	const firstBox, lastShape = 0x2500, 0x25FC
	return ' ' <= r && r <= '~' || firstBox <= r && r <= lastShape || firstBraille <= r && r <= lastBraille
}

// setMeasured gives a character the width that it was laid out with. tcell
// measures again, and would shift the rest of the row where it finds more.
func (c Canvas) setMeasured(x, y int, char string, width int, style Style) {
	for i := range width {
		c.Set(x+i, y, " ", style)
	}
	drawn := uniseg.StringWidth(char)
	switch {
	case !c.contains(x, y) || !c.contains(x+width-1, y):
	case drawn == 0 || drawn > width:
		c.row(y)[x].Text = string(utf8.RuneError)
	default:
		c.row(y)[x].Text = char
		// A terminal draws all of a syllable. Of a lone symbol it draws what tcell expects.
		if utf8.RuneCountInString(char) > 1 && unicode.IsLetter([]rune(char)[0]) {
			drawn = width
		}
		for i := 1; i < drawn; i++ {
			c.row(y)[x+i].Text = ""
		}
	}
}
