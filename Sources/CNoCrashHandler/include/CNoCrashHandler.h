// Keeps the Swift runtime's crash reporter out of libparallax. As the library loads, that would take
// over the app's signals if it found a Swift toolchain, and might print a warning if it did not.
//
// The rest of the runtime names two of the reporter's symbols. With those defined here, the linker
// has no reason to bring it in.
#pragma once
