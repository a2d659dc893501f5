package submission

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
)

// sameMoment is how close the times of files are that were exported or unpacked together.
// Such times give the order of packing, and say nothing about which was written last.
const sameMoment = 5 * time.Second

var errUnclear = errors.New("it is not clear which script is the latest answer")

func unclear(files []file) error {
	return fmt.Errorf("%w: %s. Ask which one counts", errUnclear, someNames(files))
}

// latest returns the version that is later than each other one, or the same as it.
func latest(versions []file) (file, error) {
	for _, version := range versions {
		isRival := func(other file) bool {
			order := compareVersions(version, other)
			return order < 0 || order == 0 && !bytes.Equal(version.data, other.data)
		}
		if !slices.ContainsFunc(versions, isRival) {
			return version, nil
		}
	}
	if at := slices.IndexFunc(versions, func(f file) bool { return f.err != nil }); at >= 0 {
		return versions[at], nil // Its error says more.
	}
	return file{}, unclear(versions)
}

// compareVersions is above 0 if a is the later one, and 0 if that cannot be told.
func compareVersions(a, b file) int {
	if a.upload != 0 && b.upload != 0 && a.upload != b.upload {
		return cmp.Compare(a.upload, b.upload)
	}
	// A file in a zip has the time of its last save, but a loose one may have the time of the export.
	// So times are compared only at the same depth: a loose file with a zip, and then the files in two zips.
	aTimes, bTimes := append(slices.Clone(a.zipTimes), a.ModTime), append(slices.Clone(b.zipTimes), b.ModTime)
	for i := range min(len(aTimes), len(bTimes)) {
		if aTimes[i].Sub(bTimes[i]).Abs() > sameMoment {
			return aTimes[i].Compare(bTimes[i])
		}
	}
	aName, aNumbers := unnumbered(a.name)
	bName, bNumbers := unnumbered(b.name)
	if strings.EqualFold(stem(aName), stem(bName)) {
		return slices.Compare(aNumbers, bNumbers)
	}
	return 0
}
