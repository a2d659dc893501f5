package console

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
)

// Plain escapes every control code but the line break, so that no name can reach the terminal.
func Plain(text string) string {
	var out strings.Builder
	for _, r := range text {
		if r != '\n' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

func shorten(text string, most int) string {
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most-1]) + "…"
	}
	return text
}

func counted(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprint(n, " ", many)
}

// A table lines up its cells. It keeps mostRows rows, and counts the rest.
type table struct {
	rows [][]string
	more int
}

const (
	mostRows   = 1000
	widestCell = 200
)

// full reports whether the next row would only be counted, and if so counts it.
func (t *table) full() bool {
	if len(t.rows) < mostRows {
		return false
	}
	t.more++
	return true
}

func (t *table) add(cells ...string) {
	if t.full() {
		return
	}
	row := make([]string, len(cells))
	for i, cell := range cells {
		row[i] = shorten(strings.ReplaceAll(Plain(cell), "\n", `\n`), widestCell)
	}
	t.rows = append(t.rows, row)
}

func (t *table) String() string {
	widths := map[int]int{}
	for _, row := range t.rows {
		for i, cell := range row {
			widths[i] = max(widths[i], uniseg.StringWidth(cell))
		}
	}
	var lines []string
	for _, row := range t.rows {
		var text strings.Builder
		for i, cell := range row {
			text.WriteString(cell + strings.Repeat(" ", widths[i]-uniseg.StringWidth(cell)+2))
		}
		lines = append(lines, strings.TrimRight(text.String(), " "))
	}
	if t.more > 0 {
		lines = append(lines, fmt.Sprintf("and %d more", t.more))
	}
	return strings.Join(lines, "\n")
}
