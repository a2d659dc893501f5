package memory

import (
	"cmp"
	"iter"
	"maps"
	"slices"
)

// A touch is some bytes that a loop reads or writes. Every array begins on a line, and is touched from front to back.
type touch struct {
	array, offset, size int
	// component is an index into the loop's Components, or Lookup.
	component int
	// row counts the rows before the one that the loop is at, or is looking for.
	row int
}

// What a byte is for, if it belongs to none of the loop's Components.
const (
	// Unused bytes only come along with their line.
	Unused = -1 - iota
	// Lookup bytes tell the loop whether an entity has a component, or where.
	Lookup
)

func (l Loop) touches(layout Layout) iter.Seq[touch] {
	return [...]iter.Seq[touch]{Objects: l.touchObjects, Tables: l.touchTables, Sparse: l.touchSparse}[layout]
}

func (t touch) firstLine() int { return t.offset / LineBytes }
func (t touch) lastLine() int  { return (t.offset + t.size - 1) / LineBytes }

// isAfter reports whether a touch comes after some number of rows. After its last row, a loop looks on to the end.
func (l Loop) isAfter(t touch, rows int) bool { return t.row >= rows && rows < l.Rows }

// Lines returns the number of cache lines that the loop fetches for its first rows.
func (l Loop) Lines(layout Layout, rows int) (lines int) {
	// fetched holds, for each array, the line after the last one that has been fetched.
	var fetched []int
	for t := range l.touches(layout) {
		if l.isAfter(t, rows) {
			break
		}
		for len(fetched) <= t.array {
			fetched = append(fetched, 0)
		}
		lines += t.lastLine() + 1 - max(t.firstLine(), fetched[t.array])
		fetched[t.array] = t.lastLine() + 1
	}
	return lines
}

// Totals returns the lines of the whole loop, in each layout.
func (l Loop) Totals() (lines Figures) {
	for _, layout := range Layouts {
		lines[layout] = l.Lines(layout, l.Rows)
	}
	return lines
}

// A Line is one cache line that the loop fetches.
type Line struct {
	// FirstRow is the row for which it is fetched, counted from 0.
	FirstRow int
	Bytes    [LineBytes]Byte
}

// A Byte says what the loop does with one byte of a line.
type Byte struct {
	// Component is an index into the loop's Components, or else Unused or Lookup.
	Component int
	Row       int
}

type lineID struct{ array, line int }

// Picture returns the lines that the rows from one number up to another need, array by array. It stops at a limit.
func (l Loop) Picture(layout Layout, from, to, limit int) []Line {
	lines := l.linesOf(layout, from, to, limit)
	for t := range l.touches(layout) {
		// No line holds bytes of more rows than it has bytes.
		if t.row >= to+LineBytes {
			break
		}
		for number := t.firstLine(); number <= t.lastLine() && t.row+LineBytes >= from; number++ {
			if line := lines[lineID{t.array, number}]; line != nil {
				line.mark(t, number)
			}
		}
	}
	var picture []Line
	for _, id := range slices.SortedFunc(maps.Keys(lines), func(a, b lineID) int { return cmp.Or(a.array-b.array, a.line-b.line) }) {
		picture = append(picture, *lines[id])
	}
	return picture
}

// linesOf returns the lines of a picture, with no byte used yet.
func (l Loop) linesOf(layout Layout, from, to, limit int) map[lineID]*Line {
	lines := map[lineID]*Line{}
	for t := range l.touches(layout) {
		if l.isAfter(t, to) || len(lines) == limit {
			break
		}
		for number := t.firstLine(); number <= t.lastLine() && t.row >= from && len(lines) < limit; number++ {
			if id := (lineID{t.array, number}); lines[id] == nil {
				lines[id] = &Line{FirstRow: t.row}
				copy(lines[id].Bytes[:], slices.Repeat([]Byte{{Component: Unused}}, LineBytes))
			}
		}
	}
	return lines
}

// mark fills in the part of a touch that lies in the line with some number.
func (line *Line) mark(t touch, number int) {
	line.FirstRow = min(line.FirstRow, t.row)
	from := t.offset - number*LineBytes
	for i := max(0, from); i < min(LineBytes, from+t.size); i++ {
		line.Bytes[i] = Byte{t.component, t.row}
	}
}
