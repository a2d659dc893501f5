package editor

import (
	"image"
	"slices"
	"strconv"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/source"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
)

// A view is the window on the text.
type view struct {
	// area is where the rows were last drawn, gutter and all.
	area image.Rectangle
	top  int
	// follows is set while the window has to show the cursor, and centres after a jump.
	follows, centres bool
	// column is the one that the cursor keeps to as it goes up and down through shorter rows.
	column int

	// rows are made for madeFor.
	rows    []row
	madeFor rowsKey
	// colours are those of colouredText.
	colours      source.Colours
	colouredText string
}

type rowsKey struct {
	text  string
	width int
	mark  mark
}

const noColumn = -1

func (v *view) page() int { return max(1, v.area.Dy()-1) }

// A row is a line of the text, or a part of one that is too wide. It can also be a row of the mark's message.
type row struct {
	from, to int
	// line counts from 1, and is 0 for all but a line's first row.
	line int
	// indent is the number of empty cells before it.
	indent int
	// message is set for a row that is no part of the text.
	message string
}

// shown returns what stands on the screen for a character.
func shown(char string) string {
	switch {
	case len(char) == 1 && ' ' <= char[0] && char[0] <= '~':
		return char
	case char == "\t":
		return "    "
	case text.Width(english.Safe(char)) == 0:
		return "\ufffd" // It could not be seen, and so not be found and deleted.
	}
	return english.Safe(char)
}

func widthOf(code string) (width int) {
	for char := firstChar(code); char != ""; char = firstChar(code) {
		if code = code[len(char):]; len(char) == 1 && shown(char) == char {
			width++
		} else {
			width += text.Width(shown(char))
		}
	}
	return width
}

// gutter is the number of columns before the text: the line's number, and a place for a mark.
func (e *Editor) gutter() int { return max(2, len(strconv.Itoa(strings.Count(e.text, "\n")+1))) + 2 }

// rows returns those of the whole text, for the width of the latest picture.
func (e *Editor) rows() []row {
	const minWidth = 8
	// One column stays free, for the cursor at the end of a full row.
	key := rowsKey{e.text, max(minWidth, e.view.area.Dx()-e.gutter()-1), e.mark}
	if e.view.area.Empty() {
		key.width = maxSize
	}
	if e.view.rows != nil && key == e.view.madeFor {
		return e.view.rows
	}
	var rows []row
	for from, line := 0, 1; ; line++ {
		to := lineEnd(e.text, from)
		rows = append(rows, wrapLine(e.text, row{from: from, to: to, line: line}, key.width)...)
		if e.HasMark() && from <= e.mark.at && e.mark.at <= to {
			rows = e.withMessage(rows, key.width)
		}
		if to == len(e.text) {
			break
		}
		from = nextChar(e.text, to)
	}
	e.view.rows, e.view.madeFor = rows, key
	return rows
}

// wrapLine breaks a line after a space, unless that would leave half a row empty.
func wrapLine(code string, r row, width int) (rows []row) {
	hanging := min(widthOf(indentAt(code, r.from))+2, width/3)
	used, afterSpace := 0, r.from
	for at := r.from; at < r.to; {
		char := firstChar(code[at:r.to])
		if used += widthOf(char); r.indent+used > width && at > r.from {
			if afterSpace > r.from {
				at = afterSpace
			}
			rows = append(rows, row{r.from, at, r.line, r.indent, ""})
			r, used = row{from: at, to: r.to, indent: hanging}, 0
			continue
		}
		if at += len(char); char == " " && r.indent+used > width/2 {
			afterSpace = at
		}
	}
	return append(rows, r)
}

// withMessage adds the mark's message below the row that has its place.
func (e *Editor) withMessage(rows []row, width int) []row {
	const maxRows = 6
	at := rowOf(rows, e.mark.at)
	marked := rows[at]
	// The message begins under the place, where it has room, and else points to it from a row of its own.
	column, message := marked.indent+widthOf(e.text[marked.from:e.mark.at]), english.Safe(strings.ReplaceAll(e.mark.Text, "\n", " "))
	if e.mark.isDealtWith {
		message = "at the last save: " + message
	}
	lines := text.Wrap(message, width)
	added := []row{{from: marked.from, to: marked.from, indent: column, message: "^"}}
	if first := text.Wrap(message, max(1, width-column-2)); len(first) == 1 || width-column > width/3 {
		added[0].message += " " + first[0]
		lines = slices.DeleteFunc(text.Wrap(strings.TrimSpace(strings.TrimPrefix(message, first[0])), width), func(line string) bool { return line == "" })
	}
	for _, line := range lines[:min(len(lines), maxRows)] {
		added = append(added, row{from: marked.from, to: marked.from, message: line})
	}
	return slices.Insert(rows, at+1, added...)
}

// rowOf returns the row that has a place. One between two rows of a line belongs to the second.
func rowOf(rows []row, at int) int {
	i, _ := slices.BinarySearchFunc(rows, at+1, func(r row, next int) int { return r.from - next })
	for i--; rows[i].message != ""; {
		i--
	}
	return i
}

// placeIn returns the place in a row that is nearest to a column.
func (e *Editor) placeIn(r row, column int) int {
	// If the line goes on, the place after the row's last character belongs to the next row.
	at, goesOn := r.from, r.to < lineEnd(e.text, r.to)
	for x := r.indent; at < r.to; {
		char := firstChar(e.text[at:r.to])
		if x += widthOf(char); x > column || goesOn && at+len(char) == r.to {
			break
		}
		at += len(char)
	}
	return at
}

// placeBelow returns the place some rows of text below the cursor, or above it.
func (e *Editor) placeBelow(count int) int {
	rows := slices.DeleteFunc(slices.Clone(e.rows()), func(r row) bool { return r.message != "" })
	at := rowOf(rows, e.cursor)
	if e.view.column == noColumn {
		e.view.column = rows[at].indent + widthOf(e.text[rows[at].from:e.cursor])
	}
	switch at += count; {
	case at < 0:
		return 0
	case at >= len(rows):
		return len(e.text)
	}
	return e.placeIn(rows[at], e.view.column)
}

// placeAt returns the place nearest to a cell of the screen.
func (e *Editor) placeAt(cell image.Point) int {
	rows, inside := e.rows(), cell.Sub(e.view.area.Min)
	i := max(0, e.view.top+inside.Y)
	switch {
	case i >= len(rows):
		return len(e.text)
	case rows[i].message != "":
		return e.mark.at
	}
	return e.placeIn(rows[i], inside.X-e.gutter())
}

// scroll moves the window as little as will show the cursor, with any message below it.
func (e *Editor) scroll() {
	v, rows, height := &e.view, e.rows(), e.view.area.Dy()
	if v.follows {
		first := rowOf(rows, e.cursor)
		last := first
		for last+1 < len(rows) && rows[last+1].message != "" {
			last++
		}
		// A line above and one below are shown too, if there is room.
		margin := min(1, max(0, height-1-(last-first))/2)
		if v.centres && (first < v.top+margin || last+margin >= v.top+height) {
			v.top = (first + last + 1 - height) / 2
		}
		v.top = min(max(v.top, last+margin+1-height), first-margin)
	}
	v.top, v.centres = max(0, min(v.top, len(rows)-height)), false
}
