package editor

import (
	"fmt"
	"image"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/source"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/theme"
)

// Draw fills the inside of the editor's frame. It has the terminal's cursor if it has the focus.
func (e *Editor) Draw(c canvas.Canvas, th *theme.Theme, focused bool) {
	e.view.area = c.Bounds()
	width, height := c.Size()
	if e.unreadable != nil {
		c.Draw(1, 0, th.Error.Lipgloss().Render(text.Paragraph(english.Safe(e.Refusal().Error()), max(1, width-2))))
		return
	}
	e.scroll()
	if e.view.colouredText != e.text {
		e.view.colouredText, e.view.colours = e.text, source.Colour(e.path, e.text)
	}
	rows, gutter := e.rows(), e.gutter()
	for y, r := range rows[min(len(rows), e.view.top):min(len(rows), e.view.top+height)] {
		line := c.Sub(gutter+r.indent, y, width, 1)
		if r.message != "" {
			line.Print(0, 0, r.message, e.markInk(th).Style)
			continue
		}
		e.drawGutter(c.Sub(0, y, gutter, 1), r, th, focused)
		e.drawText(line, r, th, focused)
	}
	if cell := e.cursorCell().Sub(e.view.area.Min); focused {
		c.SetCursor(cell.X, cell.Y)
	}
}

func (e *Editor) markInk(th *theme.Theme) theme.Ink {
	switch {
	case e.mark.isDealtWith:
		return th.Faint
	case e.mark.IsError:
		return th.Error
	}
	return th.Warning
}

func (e *Editor) drawGutter(c canvas.Canvas, r row, th *theme.Theme, focused bool) {
	if r.line == 0 {
		return
	}
	isOnLine := func(at int) bool { return r.from <= at && at <= lineEnd(e.text, r.from) }
	ink, sign := th.Faint, " "
	switch {
	case e.HasMark() && isOnLine(e.mark.at) && e.mark.IsError:
		ink, sign = th.Error, "✗"
	case e.HasMark() && isOnLine(e.mark.at):
		ink, sign = th.Warning, "⚠"
	case focused && isOnLine(e.cursor):
		ink = th.Key
	}
	width, _ := c.Size()
	c.Print(0, 0, fmt.Sprintf("%*d%s", width-2, r.line, sign), ink.Style)
}

func (e *Editor) drawText(c canvas.Canvas, r row, th *theme.Theme, focused bool) {
	from, to := e.bounds()
	styleAt := func(at int) canvas.Style {
		style := e.view.colours.At(at).Ink(th).Style
		if focused && from <= at && at < to {
			style = style.With(canvas.Reverse)
		}
		return style
	}
	x := 0
	for at := r.from; at < r.to; {
		char := firstChar(e.text[at:r.to])
		x, at = c.Print(x, 0, shown(char), styleAt(at)), at+len(char)
	}
	if r.to == lineEnd(e.text, r.to) {
		c.Print(x, 0, " ", styleAt(r.to)) // This shows that the line's end is selected.
	}
}

// cursorCell returns where the cursor is on the screen. That may be outside the window.
func (e *Editor) cursorCell() image.Point {
	rows := e.rows()
	at := rowOf(rows, e.cursor)
	return e.view.area.Min.Add(image.Pt(e.gutter()+rows[at].indent+widthOf(e.text[rows[at].from:e.cursor]), at-e.view.top))
}

// Note returns styled words for the frame: whether the text is saved, and how many lines it has.
func (e *Editor) Note(th *theme.Theme) string {
	note := th.Muted.Render(text.Count(strings.Count(strings.TrimSuffix(e.text, "\n"), "\n")+1, "line"))
	if e.IsChanged() {
		note = th.Warning.Render("● not saved") + "  " + note
	}
	return note
}
