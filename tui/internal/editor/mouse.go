package editor

import (
	"image"
	"time"
)

// A click is remembered, to tell a double one.
type click struct {
	cell image.Point
	time time.Time
}

// Click puts the cursor at a cell of the screen. A second click there selects the word.
func (e *Editor) Click(cell image.Point, now time.Time) {
	const doubleClickTime = 400 * time.Millisecond
	if !cell.In(e.view.area) {
		return
	}
	at := e.placeAt(cell)
	e.choose(cursorAt(at))
	if cell == e.lastClick.cell && now.Sub(e.lastClick.time) < doubleClickTime && at < lineEnd(e.text, at) {
		e.choose(wordAround(e.text, at))
	}
	e.lastClick, e.completion, e.view.column = click{cell, now}, completion{}, noColumn
}

// Drag selects from the last click to a cell. Past the window's edge, it scrolls.
func (e *Editor) Drag(cell image.Point) {
	if cell != e.lastClick.cell || !e.isEmpty() && e.lastClick.time.IsZero() {
		e.lastClick.time, e.view.follows = time.Time{}, true
		e.moveTo(e.placeAt(cell), true)
	}
}

// Scroll moves the window by some notches of the wheel, and leaves the cursor where it is.
func (e *Editor) Scroll(notches int) {
	const rowsPerNotch = 2
	e.view.top += notches * rowsPerNotch
	e.view.follows, e.completion = false, completion{}
}
