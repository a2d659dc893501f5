package storage

import (
	"slices"
	"unsafe"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// A Tick is a moment in the world's life. Each run of a system has its own.
type Tick uint64

// Ticks say when one cell was added and when it was last written.
type Ticks struct{ Added, Changed Tick }

// A Column holds values of one type side by side, like a slice of it.
type Column struct {
	Type *Type
	// Ticks has an entry for each cell if the type is tracked. Otherwise it is empty.
	Ticks []Ticks

	data     unsafe.Pointer
	len, cap int
	// size is a copy of Type.Size, which saves the hot paths two reads from memory.
	size uintptr
	// simple is set if cells are small and have no ticks, so a row moves without a call.
	simple bool
	share  share
}

// Len returns the number of cells.
func (c *Column) Len() int { return c.len }

// At returns a cell's address, which is good until the column grows.
func (c *Column) At(row int) unsafe.Pointer { return unsafe.Add(c.data, uintptr(row)*c.size) }

// Value returns what a cell holds.
func (c *Column) Value(row int) value.Value { return c.Type.markEntities(c.Type.Read(c.At(row))) }

// ValueAt returns one part of what a cell holds, and reads no more of it than that.
func (c *Column) ValueAt(row int, fields []string) (value.Value, *value.FieldError) {
	if !c.Type.IsDynamic() {
		return c.Type.ReadAt(c.At(row), fields)
	}
	if live := c.Live(row); live != nil && len(fields) > 0 && len(c.Type.EntityFields) == 0 {
		if part, ok := live.Part(fields); ok {
			return part, nil
		}
	}
	return value.At(c.Value(row), fields)
}

// Live returns the data of a cell if a script's runtime owns it, and otherwise nil.
func (c *Column) Live(row int) value.Live {
	if !c.Type.IsDynamic() {
		return nil
	}
	return (*value.Dynamic)(c.At(row)).Live
}

// Cells returns the column as a slice. T must be its Go type.
func Cells[T any](c *Column) []T { return unsafe.Slice((*T)(c.data), c.len) }

// Push adds a cell to a column outside the tables, for the caller to overwrite whole.
// Such a column keeps no ticks.
func (c *Column) Push() unsafe.Pointer {
	if c.len == c.cap {
		c.resize(max(1, 2*c.cap))
	}
	c.len++
	return c.At(c.len - 1)
}

// extend adds a cell to a table's column, for which the table has made room.
func (c *Column) extend(now Tick) {
	c.len++
	if !c.simple && c.Type.Tracked {
		c.Ticks = append(c.Ticks, Ticks{now, now})
	}
}

// Touch notes that a cell was written.
func (c *Column) Touch(row int, now Tick) {
	if c.Type.Tracked {
		c.Ticks[row].Changed = now
	}
}

// extendFrom is extend with a cell of another column, and its ticks.
func (c *Column) extendFrom(from *Column, row int) {
	c.Type.Move(c.At(c.len), from.At(row))
	c.len++
	if c.Type.Tracked {
		c.Ticks = append(c.Ticks, from.Ticks[row])
	}
}

// swapRemove fills the gap with the last cell, so that the column stays dense.
func (c *Column) swapRemove(row int) {
	last := c.len - 1
	if row != last {
		c.Type.Move(c.At(row), c.At(last))
	}
	if c.Type.Tracked {
		c.Ticks[row] = c.Ticks[last]
		c.Ticks = c.Ticks[:last]
	}
	c.Type.Clear(c.At(last), 1)
	c.len = last
}

// resize moves the cells to memory with room for exactly that many.
func (c *Column) resize(capacity int) {
	data := c.Type.Make(capacity)
	c.Type.MoveAll(data, c.data, c.len)
	c.data, c.cap, c.size, c.simple = data, capacity, c.Type.Size, c.Type.Small && !c.Type.Tracked
}

// Truncate drops the cells from length on, and keeps their room.
func (c *Column) Truncate(length int) {
	if length < c.len {
		c.Type.Clear(c.At(length), c.len-length)
		c.len, c.Ticks = length, c.Ticks[:min(length, len(c.Ticks))]
	}
}

// DropFirst removes the n oldest cells of a column that has no ticks.
func (c *Column) DropFirst(n int) {
	if n > 0 && n < c.len {
		c.Type.MoveAll(c.data, c.At(n), c.len-n)
	}
	c.Truncate(c.len - n)
}

// Append adds a copy of every cell of another column. A script's objects are
// shared instead, because a copy would lose their class.
func (c *Column) Append(from *Column) {
	for row := range from.len {
		if c.Type.IsDynamic() {
			c.Type.Move(c.Push(), from.At(row))
		} else {
			c.Type.Copy(c.Push(), from.At(row))
		}
	}
}

// Same reports whether two columns have the same type, values and ticks.
func (c *Column) Same(other *Column) bool {
	return c == other || c.Type == other.Type && c.len == other.len &&
		c.Type.Same(c.data, other.data, c.len) && slices.Equal(c.Ticks, other.Ticks)
}
