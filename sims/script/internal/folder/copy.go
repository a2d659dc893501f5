// Package folder reads the files of a project, once: a run must go on in the same
// way whatever happens to them afterwards.
package folder

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"sync"
	"testing/fstest"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
)

// The limits of a project.
const (
	maxScriptBytes = 1 << 20
	maxDataBytes   = 128 << 20
	maxTotalBytes  = 256 << 20
)

// A Copy holds the files that have been read from a folder, without a byte order mark
// and with plain line ends. Several goroutines may read through it at once.
type Copy struct {
	source fs.FS
	dir    string

	mutex sync.Mutex
	files fstest.MapFS
	bytes int
	// spare names the files that were read only in case the sim asks for them.
	spare []string
	// stamps has an entry for every path that was looked at, even if nothing was there.
	stamps userfile.Stamps
	// listings has the names in each folder that Spelling has looked at.
	listings map[string][]string
}

// New returns a copy with nothing in it yet.
func New(source fs.FS) *Copy {
	return &Copy{source: source, files: fstest.MapFS{}, stamps: userfile.Stamps{}, listings: map[string][]string{}}
}

// NewOnDisk is New for a folder on disk.
func NewOnDisk(root *os.Root) *Copy {
	c := New(root.FS())
	c.dir = root.Name()
	return c
}

// OnDisk returns where the folder is, or "" if it is not known to be on disk.
func (c *Copy) OnDisk() string { return c.dir }

// Exists reports whether the folder has such a file.
func (c *Copy) Exists(name string) bool {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	info, err := c.stat(name)
	return err == nil && userfile.IsFile(info.Mode())
}

// stat is fs.Stat, and notes how the path looked the first time.
func (c *Copy) stat(name string) (fs.FileInfo, error) {
	info, err := fs.Stat(c.source, name)
	if _, seen := c.stamps[name]; !seen {
		c.stamps[name] = info
	}
	return info, err
}

// Text returns a file's content as it was at the first call, and makes the file part
// of the copy and of its digest.
func (c *Copy) Text(name string) (string, error) {
	data, err := c.Data(name)
	return string(data), err
}

// Data is Text for a file that may be large. Do not change the result.
func (c *Copy) Data(name string) ([]byte, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if file := c.files[name]; file != nil {
		return file.Data, nil
	}
	data, err := c.read(name)
	if err != nil {
		return nil, cannotRead(name, err)
	}
	c.files[name] = &fstest.MapFile{Data: data, Mode: 0o444}
	c.bytes += len(data)
	return data, nil
}

// Texts returns the files that have been read so far and whose paths are wanted, by path.
func (c *Copy) Texts(isWanted func(name string) bool) map[string]string {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	texts := map[string]string{}
	for name, file := range c.files {
		if isWanted(name) {
			texts[name] = string(file.Data)
		}
	}
	return texts
}

// Add makes a file that the folder does not have part of the copy and of its digest.
func (c *Copy) Add(name string, data []byte) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.files[name] = &fstest.MapFile{Data: data, Mode: 0o444}
}

// Preview returns a file's content without making it part of the copy. It is for a
// file that may turn out to have no effect on the run.
func (c *Copy) Preview(name string) (string, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	text, err := c.read(name)
	if err != nil {
		return "", cannotRead(name, err)
	}
	return string(text), nil
}

func cannotRead(name string, err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	return fmt.Errorf("cannot read %s: %w", name, err)
}

func (c *Copy) read(name string) ([]byte, error) {
	limit := maxScriptBytes
	if IsData(name) {
		limit = maxDataBytes
	}
	// The kind of file is checked first, because opening a pipe would wait for ever.
	info, err := c.stat(name)
	switch {
	case err != nil:
		return nil, err
	case !userfile.IsFile(info.Mode()):
		return nil, errors.New("it is not a file")
	case info.Size() > int64(limit):
		return nil, fmt.Errorf("it is larger than %d MiB, which is the limit. Split it up", limit>>20)
	case c.bytes+int(info.Size()) > maxTotalBytes:
		return nil, fmt.Errorf("the project's files would take more than %d MiB, which is the limit", maxTotalBytes>>20)
	}
	file, err := c.source.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(userfile.Text(file))
	if bytes.Contains(data, []byte("\r\n")) { // ReplaceAll would copy in any case.
		data = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
	}
	return data, err
}

// Files returns what has been read. Nothing more may be read afterwards.
func (c *Copy) Files() fs.FS {
	c.source = fstest.MapFS{}
	return userfile.Track(c.files, c.spare)
}

// Stamps returns how each path looked when the copy first consulted it.
func (c *Copy) Stamps() userfile.Stamps {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return maps.Clone(c.stamps)
}

// Digest returns a checksum of the names and contents of the files in the copy.
func (c *Copy) Digest() string {
	sum := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(c.files)) {
		data := c.files[name].Data
		fmt.Fprintf(sum, "%q %d\n", name, len(data))
		sum.Write(data)
	}
	return fmt.Sprintf("%x", sum.Sum(nil)[:16])
}

// The extensions of the files that describe entities.
const (
	SceneExtension  = ".esscene"
	PrefabExtension = ".esprefab"
)

// IsData reports whether a file is a scene or a prefab.
func IsData(name string) bool {
	return HasExtension(name, SceneExtension) || HasExtension(name, PrefabExtension)
}

// HasExtension reports whether a name has that extension, in any letter case.
func HasExtension(name, extension string) bool { return strings.EqualFold(path.Ext(name), extension) }
