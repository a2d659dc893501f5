package debugger

import (
	"fmt"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// lines gives each text that is not empty exactly one line.
func lines(texts ...string) string {
	var kept []string
	for _, text := range texts {
		if text != "" {
			kept = append(kept, english.Safe(text))
		}
	}
	return strings.Join(kept, "\n")
}

func choose[T any](condition bool, ifTrue, ifFalse T) T {
	if condition {
		return ifTrue
	}
	return ifFalse
}

// prefixed leaves an empty text empty.
func prefixed(prefix, text string) string { return choose(text == "", "", prefix+text) }

// maxCell is the most characters that a value or a table's cell is given.
const maxCell = 200

func brief(v value.Value) string { return english.Shorten(v.String(), maxCell) }

func cellOf(text string) string { return english.Shorten(english.Safe(text), maxCell) }

// A table lines up its cells.
type table struct {
	rows [][]string
	// omitted counts the rows that it was not given.
	omitted int
}

func (t *table) add(cells ...string) {
	row := make([]string, len(cells))
	for i, cell := range cells {
		row[i] = cellOf(cell)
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
	if t.omitted > 0 {
		lines = append(lines, fmt.Sprintf("and %d more", t.omitted))
	}
	return strings.Join(lines, "\n")
}
