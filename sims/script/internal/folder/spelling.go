package folder

import (
	"io/fs"
	"path"
	"slices"
	"strings"
)

// Spelling returns a path in the letter case in which the folders list it. The answer is the
// same on a system that ignores case and on one that does not. What is not listed stays as it is.
func (c *Copy) Spelling(name string) string {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	spelled := "."
	for part := range strings.SplitSeq(name, "/") {
		listed := c.list(spelled)
		alike := slices.IndexFunc(listed, func(entry string) bool { return strings.EqualFold(entry, part) })
		if alike >= 0 && !slices.Contains(listed, part) {
			part = listed[alike]
		}
		spelled = path.Join(spelled, part)
	}
	return spelled
}

// list reads each folder once. The kind of file is checked first, because opening a pipe would wait for ever.
func (c *Copy) list(dir string) []string {
	names, known := c.listings[dir]
	if known {
		return names
	}
	if info, err := fs.Stat(c.source, dir); err == nil && info.IsDir() {
		entries, _ := fs.ReadDir(c.source, dir) // A folder that cannot be listed may still be read from.
		for _, entry := range entries {
			names = append(names, entry.Name())
		}
	}
	c.listings[dir] = names
	return names
}
