// Go's runtime takes its random bytes from ProcessPrng in bcryptprimitives.dll, which
// Debian 12's wine lacks. .ci/windows builds this file in its place.
#include <windows.h>

#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *buffer, SIZE_T size) {
  return size <= MAXDWORD && RtlGenRandom(buffer, (ULONG)size);
}
