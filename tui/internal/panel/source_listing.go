package panel

import (
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/source"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/theme"
)

// A listing is a file as Source shows it. At a line of a script, it also shows which lines the call has run, and their values.
type listing struct {
	file  string
	theme *theme.Theme
	// plain has the lines of the file, and coloured the same lines highlighted.
	plain, coloured []string
	isWithheld      bool

	at    *trace.Line
	width int
	rows  []source.Row
}

func (l *listing) digits() int { return len(number(len(l.coloured))) }

// gutter is the number of columns before the code: a margin, the line's number and two marks.
func (l *listing) gutter() int { return l.digits() + 3 }

// update makes the rows for a panel of some width, and reports whether it had to wrap the lines anew. at may be nil.
func (l *listing) update(files fs.FS, file string, at *trace.Line, width int, th *theme.Theme) (rewrapped bool) {
	if file != l.file || th != l.theme {
		*l = listing{file: file, theme: th}
		code, err := source.Read(files, file)
		if err == nil {
			l.plain, l.coloured = strings.Split(code, "\n"), source.Highlight(file, code, th)
		}
		l.isWithheld = errors.Is(err, fs.ErrPermission)
	}
	if at != nil && at.Source.File != file {
		at = nil
	}
	width -= l.gutter() + 1
	rewrapped = width != l.width
	if rewrapped || at != l.at {
		l.at, l.width = at, width
		l.rows = l.withResults(source.Wrap(l.withSkippedDimmed(), width))
	}
	return rewrapped
}

// withSkippedDimmed dims the statements that the call has passed by. If the next one is not the first of its line, it stands out.
// The values need room, so wide indents shrink.
func (l *listing) withSkippedDimmed() []string {
	if l.at == nil {
		return l.coloured
	}
	lines := slices.Clone(l.coloured)
	for _, span := range l.at.Skipped {
		l.recolour(lines, span, l.theme.Faint)
	}
	if next := l.at.Source; !l.at.BeginsLine {
		l.recolour(lines, trace.Span{From: next, To: trace.Source{Line: next.Line, Column: next.Column + len(l.at.Text)}}, l.theme.Changed)
	}
	return source.Outdent(lines)
}

func (l *listing) recolour(lines []string, span trace.Span, ink theme.Ink) {
	for n := span.From.Line; n <= min(span.To.Line, len(lines)); n++ {
		line := lines[n-1]
		from, to := 0, text.Width(ansi.Strip(line))
		if n == span.From.Line {
			from = source.Column(l.plain[n-1], span.From.Column-1)
		}
		if n == span.To.Line {
			to = source.Column(l.plain[n-1], span.To.Column)
		}
		lines[n-1] = ansi.Truncate(line, from, "") + ink.Render(ansi.Strip(ansi.Cut(line, from, to))) + ansi.TruncateLeft(line, to, "")
	}
}

// withResults writes the values of each line at its right. Those that do not fit there get a row below it.
func (l *listing) withResults(rows []source.Row) []source.Row {
	const gap, minValues = 2, 12
	if l.at == nil {
		return rows
	}
	byLine := map[int][]string{}
	for _, result := range l.at.Results {
		byLine[result.Line] = append(byLine[result.Line], english.Safe(result.Name+" = "+result.Value.String()))
	}
	var written []source.Row
	for i, row := range rows {
		values := strings.Join(byLine[row.Line], ", ")
		if values == "" || i+1 < len(rows) && rows[i+1].Continued {
			written = append(written, row)
			continue
		}
		used, wanted := text.Width(ansi.Strip(row.Text))+gap, text.Width(values)
		if used+min(wanted, max(minValues, l.width/2)) > l.width {
			written, row, used = append(written, row), source.Row{Line: row.Line, Continued: true}, gap
		}
		// The values stand in one column as far as their lengths allow.
		column := max(used, min(l.width*2/3, l.width-wanted))
		row.Text += strings.Repeat(" ", column-used+gap) + l.theme.Aside.Render(text.Truncate(values, l.width-column))
		written = append(written, row)
	}
	return written
}

// rowsOf returns the first and the last row of a line.
func (l *listing) rowsOf(line int) (first, last int) {
	first = max(0, slices.IndexFunc(l.rows, func(row source.Row) bool { return row.Line == line }))
	for last = first; last+1 < len(l.rows) && l.rows[last+1].Continued; {
		last++
	}
	return first, last
}

// startOfComment goes up a little from a row, to where a comment on it would begin.
func (l *listing) startOfComment(row int) int {
	for range 3 {
		if row > 0 && strings.TrimSpace(ansi.Strip(l.rows[row-1].Text)) != "" {
			row--
		}
	}
	return row
}
