package folder

import (
	"bytes"
	"fmt"
	"regexp"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
)

// maxEntries is the number of files and folders that the search for prefabs looks at.
const maxEntries = 20_000

var prefabReference = regexp.MustCompile(`(?i)"(?:nested|base)?prefab"\s*:\s*["{]`)

// RefersToPrefabs reports whether the text of a scene or a prefab names another prefab.
func RefersToPrefabs(text []byte) bool {
	// A scene can be very large, and the plain search is many times faster than the pattern.
	mentions := bytes.Contains(text, []byte(`refab"`)) || bytes.Contains(text, []byte(`REFAB"`))
	return mentions && prefabReference.Match(text)
}

// AddPrefabs reads every prefab in the folder, and the .meta file that gives it its uuid,
// since a sim may ask for any of them later.
func (c *Copy) AddPrefabs() error {
	prefabs, err := c.findPrefabs()
	if err != nil {
		return err
	}
	for _, prefab := range prefabs {
		for _, name := range []string{prefab, prefab + ".meta"} {
			if c.files[name] != nil || !c.Exists(name) {
				continue
			}
			if _, err := c.Data(name); err != nil {
				return err
			}
			c.spare = append(c.spare, name)
		}
	}
	return nil
}

func (c *Copy) findPrefabs() (names []string, err error) {
	seen := 0
	for name, entry := range userfile.Walk(c.source) {
		seen++
		switch {
		case seen > maxEntries:
			return nil, fmt.Errorf("its folder holds more than %d files, which is the limit. Give the sim a folder of its own", maxEntries)
		case entry.IsDir():
			_, _ = c.stat(name) // a new prefab changes the stamp of its folder
		case HasExtension(name, PrefabExtension):
			names = append(names, name)
		}
	}
	return names, nil
}
