package canvas

const firstBraille, lastBraille = 0x2800, 0x28FF

// Dots is a set of the braille dots in one cell: two across and four down.
type Dots uint8

var dotBits = [4][2]Dots{{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}}

// Dot returns the dot at x, y, counted in dots, within the cell at x/2, y/4.
func Dot(x, y int) Dots { return dotBits[y&3][x&1] }

var braille = func() (chars [256]string) {
	for dots := range chars {
		chars[dots] = string(rune(firstBraille + dots))
	}
	return chars
}()

// String returns the character that shows the dots.
func (d Dots) String() string { return braille[d] }
