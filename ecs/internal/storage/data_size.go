package storage

import "github.com/ecs-sandbox/ecs-sandbox/ecs/value"

// sizeInGo returns the size and the alignment that a script's value would have as a Go type on a
// 64-bit computer. The letters of a string and the items of a slice lie elsewhere, and do not count.
func sizeInGo(v value.Value) (size, alignment int) {
	const word = 8
	switch v.Kind() {
	case value.Bool:
		return 1, 1
	case value.Text:
		return 2 * word, word
	case value.List:
		return 3 * word, word
	case value.Object:
		alignment = 1
		for _, field := range v.All() {
			fieldSize, fieldAlignment := sizeInGo(field)
			size, alignment = roundUp(size, fieldAlignment)+fieldSize, max(alignment, fieldAlignment)
		}
		return roundUp(size, alignment), alignment
	}
	return word, word
}

func roundUp(n, multiple int) int { return (n + multiple - 1) / multiple * multiple }
