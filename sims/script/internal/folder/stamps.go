package folder

import (
	"io/fs"
	"maps"
	"os"
)

// Stamps says how some paths looked at one time. The entry for a missing file is nil.
type Stamps map[string]fs.FileInfo

// Renew returns how the same paths look now, in the folder root.
func (s Stamps) Renew(root string) Stamps {
	renewed := make(Stamps, len(s))
	for name := range s {
		renewed[name] = nil
	}
	confined, err := os.OpenRoot(root)
	if err != nil {
		return renewed
	}
	defer confined.Close()
	for name := range s {
		renewed[name], _ = fs.Stat(confined.FS(), name)
	}
	return renewed
}

// Equal reports whether nothing was written, replaced, added or removed between the two.
func (s Stamps) Equal(other Stamps) bool { return maps.EqualFunc(s, other, sameStamp) }

func sameStamp(a, b fs.FileInfo) bool {
	if a == nil || b == nil {
		return a == nil && b == nil
	}
	return a.Size() == b.Size() && a.ModTime().Equal(b.ModTime()) && a.Mode() == b.Mode() && os.SameFile(a, b)
}

// EmptiedSince reports whether a file has changed since earlier and has nothing in it.
func (s Stamps) EmptiedSince(earlier Stamps) bool {
	for name, info := range s {
		if info != nil && info.Mode().IsRegular() && info.Size() == 0 && !sameStamp(info, earlier[name]) {
			return true
		}
	}
	return false
}
