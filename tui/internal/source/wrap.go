package source

import (
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
)

// A Row is a line of code, or a part of one that was too wide.
type Row struct {
	Text string
	// Line counts from 1. Continued is set for all its parts but the first.
	Line      int
	Continued bool
}

// Wrap breaks styled lines at spaces where it can, and indents what runs over. A line
// that would take very many rows, as minified code does, is cut short.
func Wrap(lines []string, width int) []Row {
	const maxRowsPerLine, minWidth = 8, 8
	width = max(width, minWidth)
	rows := make([]Row, 0, len(lines))
	for i, line := range lines {
		line = text.Truncate(line, maxRowsPerLine*width)
		plain := ansi.Strip(line)
		indent := strings.Repeat(" ", min(len(plain)-len(strings.TrimLeft(plain, " "))+2, width/4))
		row := Row{Line: i + 1}
		for ansi.StringWidth(line) > width {
			cut := breakColumn(line, width)
			row.Text = ansi.Truncate(line, cut, "")
			rows = append(rows, row)
			line, row.Continued = indent+ansi.TruncateLeft(line, cut, ""), true
		}
		row.Text = line
		rows = append(rows, row)
	}
	return rows
}

// breakColumn returns the column after the last space that fits, unless that is in the row's first half.
func breakColumn(line string, width int) int {
	fitting := ansi.Strip(ansi.Truncate(line, width, ""))
	if column := ansi.StringWidth(fitting[:strings.LastIndexByte(fitting, ' ')+1]); column > width/2 {
		return column
	}
	return ansi.StringWidth(fitting)
}

// Outdent halves the indents of styled lines, unless the code is indented by fewer than four spaces.
func Outdent(lines []string) []string {
	const wide = 4
	halved := make([]string, len(lines))
	for i, line := range lines {
		plain := ansi.Strip(line)
		code := strings.TrimLeft(plain, " ")
		indent := len(plain) - len(code)
		// The stars of a comment stand one space in.
		if indent > 1 && indent < wide && code != "" {
			return lines
		}
		halved[i] = ansi.TruncateLeft(line, indent/2, "")
	}
	return halved
}
