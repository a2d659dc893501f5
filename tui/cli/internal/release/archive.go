package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"cmp"
	"compress/gzip"
	"io/fs"
	"maps"
	"slices"
	"time"
)

// files holds the contents of an archive by their paths in it.
type files map[string][]byte

func (f files) names() []string { return slices.Sorted(maps.Keys(f)) }

func modeOf(name string) fs.FileMode {
	if name == program || name == program+".exe" {
		return 0o755
	}
	return 0o644
}

func (f files) tarGzip(folder string, modified time.Time) ([]byte, error) {
	var out bytes.Buffer
	compressor := gzip.NewWriter(&out)
	archive := tar.NewWriter(compressor)
	for _, name := range f.names() {
		header := &tar.Header{Name: folder + "/" + name, Mode: int64(modeOf(name)), Size: int64(len(f[name])), ModTime: modified}
		if err := archive.WriteHeader(header); err != nil {
			return nil, err
		}
		if _, err := archive.Write(f[name]); err != nil {
			return nil, err
		}
	}
	err := cmp.Or(archive.Close(), compressor.Close())
	return out.Bytes(), err
}

func (f files) zip(folder string, modified time.Time) ([]byte, error) {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, name := range f.names() {
		header := &zip.FileHeader{Name: folder + "/" + name, Method: zip.Deflate, Modified: modified}
		header.SetMode(modeOf(name))
		entry, err := archive.CreateHeader(header)
		if err != nil {
			return nil, err
		}
		if _, err := entry.Write(f[name]); err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return out.Bytes(), err
}
