// An app that draws at 60 Hz, one refresh ahead, through the library's public interface alone.
//
//   drawing-client SOCKET SECONDS JUMP
//
// Every 2 s its draws move JUMP seconds later. At the end it prints a line for each draw: when the
// picture shows, x and y in degrees, and how old the newest frame was.
import Glibc
import ParallaxClient

struct Picture {
  let offset: Offset
  let frameAge: Double
}

let period = 1.0 / 60
let drawsPerJump = 120

func sleep(until time: Double) {
  var due = timespec(tv_sec: Int(time), tv_nsec: Int((time - time.rounded(.down)) * 1e9))
  while clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &due, nil) == EINTR {}
}

/// The loop allocates nothing of its own, so whatever this thread allocates is the library's doing.
func draw(from source: MotionEventSource, count: Int, jump: Double) -> [Picture] {
  var pictures: [Picture] = []
  pictures.reserveCapacity(count)
  var (start, newestFrame) = (MotionReader.now, 0.0)
  for number in 1...count {
    sleep(until: start)
    let offset = source.reader.offset(at: start + period)
    newestFrame = source.read()?.time ?? newestFrame
    pictures.append(Picture(offset: offset, frameAge: start - newestFrame))
    start += number.isMultiple(of: drawsPerJump) ? period + jump : period
  }
  return pictures
}

let arguments = CommandLine.arguments
guard arguments.count == 4, let seconds = Int(arguments[2]), (1...3600).contains(seconds),
  let jump = Double(arguments[3]), (0...period).contains(jump)
else {
  print("usage: drawing-client SOCKET SECONDS JUMP")
  exit(2)
}
// This range and strength give one unit per degree, and never clamp.
let reader = MotionReader(
  range: -10000...10000, strength: 0.002, settings: [.orientation(.normal)], socket: arguments[1])
for picture in draw(from: try MotionEventSource(reader), count: 60 * seconds, jump: jump) {
  print(picture.offset.time, picture.offset.x, picture.offset.y, picture.frameAge)
}
