package folder

import (
	"bytes"
	"fmt"
	"regexp"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
)

// maxEntries is the number of files and folders that the search for prefabs looks at.
const maxEntries = 20_000

var (
	prefabReference = regexp.MustCompile(`(?i)"(?:nested|base)?prefab"\s*:\s*["{]`)
	// Textures have uuids too, so the word "prefab" or a call of instantiate must come first.
	prefabByUUID = regexp.MustCompile(`(?i)(?:prefab\w*["']?\s*[:=]|instantiate\s*\()\s*["'\x60]\s*@uuid:`)
)

// RefersToPrefabs reports whether the text of a scene or a prefab names another prefab.
func RefersToPrefabs(text []byte) bool {
	// A scene can be very large, and the plain search is many times faster than the pattern.
	mentions := bytes.Contains(text, []byte(`refab"`)) || bytes.Contains(text, []byte(`REFAB"`))
	return mentions && prefabReference.Match(text)
}

// AddPrefabs reads every prefab in the folder, since a sim may ask for any of them later.
func (c *Copy) AddPrefabs() error {
	names, err := c.findPrefabs()
	if err != nil {
		return err
	}
	if err := c.addExisting(names, ""); err != nil {
		return err
	}
	// A .meta file gives a prefab its uuid, and matters only to a project that uses one.
	if !c.namesPrefabByUUID() {
		return nil
	}
	return c.addExisting(names, ".meta")
}

func (c *Copy) addExisting(names []string, suffix string) error {
	for _, name := range names {
		if !c.Exists(name + suffix) {
			continue
		}
		if _, err := c.Text(name + suffix); err != nil {
			return err
		}
	}
	return nil
}

func (c *Copy) namesPrefabByUUID() bool {
	for _, file := range c.files {
		if bytes.Contains(file.Data, []byte("@uuid:")) && prefabByUUID.Match(file.Data) {
			return true
		}
	}
	return false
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
