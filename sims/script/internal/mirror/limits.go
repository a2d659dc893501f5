package mirror

// These limits say how much of one value is shown. The script itself keeps all of it,
// and a placeholder stands for what is left out. A part is a number, an object and so on.
const (
	maxDepth = 64
	maxText  = 1 << 20
	// maxListParts is for one list with all that is in it. It allows a grid of 2048 by 2048.
	maxListParts = 4_200_000
	// maxParts is for the whole value. It leaves room for the fields beside a list that was cut.
	maxParts = 3 * maxListParts
	// After this many objects, one that comes again is not shown again. A web of
	// objects has endless paths, even if none of them is a cycle.
	maxUntracked = 1000

	// An array with more holes than this is shown by its indices.
	maxHoles = 250_000
)
