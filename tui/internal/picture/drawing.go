package picture

import (
	"math"
	"strings"
	"unicode/utf8"
)

// A drawing stands in for a character that has to join its neighbours. No font fills
// its cells exactly, so box lines, blocks and braille are drawn as polygons.
type drawing struct {
	polygons []polygon
	// opacity is below 1 for the shades.
	opacity float64
	// curved is set where the edges need smoothing. Straight ones would get seams from it.
	curved bool
}

// A polygon lists its corners clockwise, in a cell's pixels.
type polygon []point

type point struct{ x, y float64 }

func drawingOf(text string) (drawing, bool) {
	char, size := utf8.DecodeRuneInString(text)
	switch {
	case size != len(text):
		return drawing{}, false
	case '─' <= char && char <= '╿':
		return boxLine(char)
	case '▀' <= char && char <= '▟':
		return block(char), true
	case '⠀' <= char && char <= '⣿':
		return braille(char), true
	}
	return drawing{}, false
}

func rectangle(left, top, right, bottom float64) polygon {
	return polygon{{left, top}, {right, top}, {right, bottom}, {left, bottom}}
}

// arc returns points on a circle, between two angles in quarter turns.
func arc(centre point, radius, from, to float64, steps int) (points []point) {
	for i := range steps + 1 {
		sin, cos := math.Sincos((from + (to-from)*float64(i)/float64(steps)) * math.Pi / 2)
		points = append(points, point{centre.x + radius*cos, centre.y + radius*sin})
	}
	return points
}

func braille(char rune) drawing {
	// The bits of the code go down the left and the right column, and the bottom row comes last.
	places := []point{{0, 0}, {0, 1}, {0, 2}, {1, 0}, {1, 1}, {1, 2}, {0, 3}, {1, 3}}
	d := drawing{opacity: 1, curved: true}
	for bit, at := range places {
		if char>>bit&1 != 0 {
			centre := point{(at.x + 0.5) * cellWidth / 2, (at.y + 0.5) * cellHeight / 4}
			d.polygons = append(d.polygons, arc(centre, 1.7, 0, 3.6, 9))
		}
	}
	return d
}

func block(char rune) drawing {
	const w, h = cellWidth, cellHeight
	solid := func(parts ...polygon) drawing { return drawing{polygons: parts, opacity: 1} }
	switch {
	case char == '▀':
		return solid(rectangle(0, 0, w, h/2))
	case char <= '█':
		return solid(rectangle(0, math.Round(h*float64('█'-char)/8), w, h))
	case char <= '▏':
		return solid(rectangle(0, 0, math.Round(w*float64('▐'-char)/8), h))
	case char == '▐':
		return solid(rectangle(w/2, 0, w, h))
	case char <= '▓':
		return drawing{polygons: []polygon{rectangle(0, 0, w, h)}, opacity: float64(char-'▐') / 4}
	case char == '▔':
		return solid(rectangle(0, 0, w, 2))
	case char == '▕':
		return solid(rectangle(w-2, 0, w, h))
	}
	var quadrants []polygon
	for i, having := range []string{"▘▙▚▛▜", "▝▛▜▞▟", "▖▙▛▞▟", "▗▙▚▜▟"} {
		if left, top := float64(i%2*w/2), float64(i/2*h/2); strings.ContainsRune(having, char) {
			quadrants = append(quadrants, rectangle(left, top, left+w/2, top+h/2))
		}
	}
	return solid(quadrants...)
}

// A light line is one pixel thick, so its middle lies in the middle of a pixel.
const middleX, middleY = cellWidth/2 - 0.5, cellHeight/2 - 0.5

// arms lists, for each side of a cell, the characters whose light or heavy lines reach it.
var arms = []struct {
	end          point
	light, heavy string
}{
	{point{0, middleY}, "─┐┘┤┬┴┼╴╼╂┨", "━┓┛┫┳┻╋╸╾┿┥┯┷"},
	{point{cellWidth, middleY}, "─┌└├┬┴┼╶╾╂┠", "━┏┗┣┳┻╋╺╼┿┝┯┷"},
	{point{middleX, 0}, "│└┘├┤┴┼╵╽┿┝┥┷", "┃┗┛┣┫┻╋╹╿╂┠┨"},
	{point{middleX, cellHeight}, "│┌┐├┤┬┼╷╿┿┝┥┯", "┃┏┓┣┫┳╋╻╽╂┠┨"},
}

// boxLine leaves dashed, double and diagonal lines to the font.
func boxLine(char rune) (drawing, bool) {
	if quarter := strings.IndexRune("╯╰╭╮", char); quarter >= 0 {
		return roundCorner(quarter / len("╯")), true
	}
	d := drawing{opacity: 1}
	for _, arm := range arms {
		if strings.ContainsRune(arm.light, char) {
			d.polygons = append(d.polygons, line(point{middleX, middleY}, arm.end, 1))
		} else if strings.ContainsRune(arm.heavy, char) {
			d.polygons = append(d.polygons, line(point{middleX, middleY}, arm.end, 3))
		}
	}
	return d, len(d.polygons) > 0
}

// line returns an upright or level line, cut to the cell.
func line(a, b point, thickness float64) polygon {
	half := thickness / 2
	return rectangle(
		max(min(a.x, b.x)-half, 0), max(min(a.y, b.y)-half, 0),
		min(max(a.x, b.x)+half, cellWidth), min(max(a.y, b.y)+half, cellHeight),
	)
}

// roundCorner returns a quarter of a circle, counted clockwise from the lower right
// one, with lines from its ends to the sides of the cell.
func roundCorner(quarter int) drawing {
	const radius = 4
	toward := []point{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}[quarter]
	centre := point{middleX + toward.x*radius, middleY + toward.y*radius}
	from, to := float64(quarter), float64(quarter+1)
	return drawing{opacity: 1, curved: true, polygons: []polygon{
		append(arc(centre, radius+0.5, from, to, 6), arc(centre, radius-0.5, to, from, 6)...),
		line(point{centre.x, middleY}, point{centre.x + toward.x*cellWidth, middleY}, 1),
		line(point{middleX, centre.y}, point{middleX, centre.y + toward.y*cellHeight}, 1),
	}}
}
