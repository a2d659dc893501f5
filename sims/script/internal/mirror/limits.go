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

	// maxVersion1Parts is where the hashes in recordings cut a value. It must never change.
	maxVersion1Parts = 250_000
)

// isFull reports whether a container must end before its next item. start is the number
// of parts that had been exported when it began.
func (x *exporter) isFull(start int, isList bool) bool {
	if x.version1 {
		return x.parts >= maxVersion1Parts
	}
	return isList && (x.parts-start >= maxListParts || x.parts >= maxParts)
}

// remaining is the number of parts that a list which begins now may have.
func (x *exporter) remaining() int {
	if x.version1 {
		return max(0, maxVersion1Parts-x.parts)
	}
	return maxListParts
}
