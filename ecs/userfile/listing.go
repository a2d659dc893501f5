package userfile

import (
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"testing/fstest"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
)

// A Listing holds files that have not been read yet, by their paths with slashes.
type Listing map[string]Listed

// Listed is one file of a [Listing].
type Listed struct {
	Size    uint64
	ModTime time.Time
	Open    func() (io.ReadCloser, error)
}

// maxListed keeps a folder that was named by mistake from being searched for minutes.
const maxListed = 100_000

// ListFolder is [ListZip] for a folder. It also leaves out what [Walk] does.
func ListFolder(folder fs.FS) (Listing, error) {
	listing := Listing{}
	for name, entry := range Walk(folder) {
		info, err := entry.Info()
		written := decodeName(name)
		plain := path.Clean(written)
		_, isTaken := listing[plain]
		switch {
		case err != nil || !IsFile(info.Mode()) || isAddedByMac(plain):
			continue
		case !fs.ValidPath(plain) || plain == ".":
			return nil, fmt.Errorf("the path %s leads out of the folder. Take the backslashes out of that file's name", english.Safe(written))
		case isTaken:
			return nil, fmt.Errorf("two files are called %s. Rename one of them", english.Safe(plain))
		case len(listing) == maxListed:
			return nil, fmt.Errorf("it holds more than %d files, which is the limit. Name a folder inside it", maxListed)
		}
		listing[plain] = Listed{uint64(info.Size()), info.ModTime(), func() (io.ReadCloser, error) { return folder.Open(name) }}
	}
	return listing, nil
}

// Room says how much may still be read into memory. A zip and the zips inside it share one Room.
type Room struct {
	Bytes int64
	Files int
}

// Read takes room for all the files first, so that it refuses too much without reading any.
func (l Listing) Read(room *Room) (fstest.MapFS, error) {
	if err := room.take(l); err != nil {
		return nil, err
	}
	files := fstest.MapFS{}
	for _, name := range slices.Sorted(maps.Keys(l)) {
		data, err := l[name].read()
		if err != nil {
			return nil, fmt.Errorf("%s cannot be read (%s). Get a new copy of it", english.Safe(name), english.Safe(err.Error()))
		}
		files[name] = &fstest.MapFile{Data: data, ModTime: l[name].ModTime}
	}
	return files, nil
}

func (r *Room) take(files Listing) error {
	if len(files) > r.Files {
		return fmt.Errorf("it holds %s, and there is room for %d. Leave out those that are not needed", english.Count(len(files), "file"), r.Files)
	}
	left := r.Bytes
	for _, file := range files {
		if file.Size > uint64(left) {
			return fmt.Errorf("its files take more than the %.4g MiB that there is room for. Leave out the large ones", float64(r.Bytes)/(1<<20))
		}
		left -= int64(file.Size)
	}
	r.Bytes, r.Files = left, r.Files-len(files)
	return nil
}

// read relies on archive/zip to fail if a file is longer than its zip says.
func (l Listed) read() ([]byte, error) {
	file, err := l.Open()
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(file)
}
