import ParallaxMotion
import ParallaxPlayback
import ParallaxText
import Testing

func readTrace(_ bytes: [UInt8]) throws(InputError) -> (samples: [Sample], warning: String?) {
  var parser = TraceParser()
  var samples: [Sample?] = []
  let lines = bytes.split(separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false)
  for line in lines.dropLast() { samples.append(try parser.parse(line: Array(line))) }
  if let last = lines.last, !last.isEmpty {
    samples.append(try parser.parse(unterminatedLine: Array(last)))
  }
  try parser.finish()
  return (samples.compactMap { $0 }, parser.warnings.first)
}

@Suite struct TraceTests {
  static let header = "t,gx,gy,gz,ax,ay,az\n"
  static let row = "0.5,0.1,-0.2,3,0,9.81,-1.5"
  let sample = Sample(time: 0.5, rate: Vector3(0.1, -0.2, 3), acceleration: Vector3(0, 9.81, -1.5))

  static let untidyForms: [String] = [
    "\(header)\(row)\n",
    "\(header)\(row)",
    "Calibration\n1,2,3,4\n\(header)\(row)\n",
    "Gyro test: gx, gy, gz\n\(header)\(row)\n",
    "Recording of gx gy gz and ax ay az\n\(header)\(row)\n",
    "note,\(header)10\" tablet,\(row)\n",
    "t;gx;gy;gz;ax;ay;az\n0,5;0,1;-0,2;3;0;9,81;-1,5\n",
    "sep=;\nt;gx;gy;gz;ax;ay;az\n0.5;0.1;-0.2;3;0;9.81;-1.5;\n",
    "t\tgx\tgy\tgz\tax\tay\taz\n0.5\t0.1\t-0.2\t3\t0\t9.81\t-1.5\n",
    "  t   gx   gy gz ax   ay   az\n0.5  0.1 -0.2  3  0 9.81 -1.5 \n",
    "\"t\",\"gx\",\"gy\",\"gz\",\"ax\",\"ay\",\"az\"\n\"0,5\",\"0.1\",\"-0,2\",3,0,\"9,81\",-1.5\n",
    "AZ, Ay, ax, note, T, GZ, gy, gx\n-1.5, 9.81, 0, \"a, \"\"b\"\"\", 0.5, 3, -0.2, 0.1\n",
    "Walk to the shop, t = 0 at the door\n,,,\n\n\(header)\(row)\n",
    "# by parallaxctl\n\(header)\n,,,,,,\n  # a, b\n\(row)\n \n",
    "\(header)5E-1,+.1,\u{2212}0.2,3.,-0,9.8100000000000005,\u{A0}-1.5\n",
  ]

  @Test(arguments: untidyForms)
  func untidyFormsGiveTheSameSample(text: String) throws {
    let trace = try readTrace(Array(text.utf8))
    #expect(trace.samples == [sample] && trace.warning == nil)
  }

  @Test(arguments: [
    ("t,ax,ay,az\n1,2,3,4\n", false), (header + "1,,,,2,3,4\n", false),
    ("t,gx,gy,gz\n1,2,3,4\n", true), (header + "1,2,3,4,,,", true),
  ])
  func aSensorMayBeAbsent(text: String, hasRate: Bool) throws {
    let reading = Vector3(2, 3, 4)
    let expected = Sample(
      time: 1, rate: hasRate ? reading : nil, acceleration: hasRate ? nil : reading)
    #expect(try readTrace(Array(text.utf8)).samples == [expected])
  }

  @Test(arguments: ["0", "0.6,0.1,", "0.6,1,2,3,4,5,", "0.6,1,2,3,4,5,-", "0.6,1,2,3,4,5,1e"])
  func aLastLineCutShortIsAWarning(line: String) throws {
    let trace = try readTrace(Array((Self.header + Self.row + "\n" + line).utf8))
    #expect(trace.samples == [sample])
    #expect(trace.warning == "line 3 is cut short, and was left out")
  }

  static let faults: [(String, String)] = [
    ("", "no header; a trace starts with t,gx,gy,gz,ax,ay,az"),
    (
      String(repeating: "\(row)\n", count: 200),
      "line 1: no header; a trace starts with t,gx,gy,gz,ax,ay,az"
    ),
    (
      "A walk\nseconds; rate_x; rate_y; rate_z\n" + String(repeating: "0,5;1;2;3\n", count: 200),
      "line 2: the header has 'seconds,rate_x,rate_y,rate_z'; it needs t, with gx,gy,gz, ax,ay,az or both"
    ),
    (header, "no samples below the header"),
    (
      "t,gx,gy\n",
      "line 1: the header has no column 'gz' among 't,gx,gy'; it needs t, with gx,gy,gz, ax,ay,az or both"
    ),
    (
      "ax,ay,az\n",
      "line 1: the header has no column 't' among 'ax,ay,az'; it needs t, with gx,gy,gz, ax,ay,az or both"
    ),
    ("t,ax,ay,az,T\n", "line 1: the header names column 't' twice"),
    ("\(header)\n1,2,nan,4,5,6,7\n", "line 3: gy is 'nan', which is not a number"),
    ("\(header)1,2,3,4,5,6,1e999\n", "line 2: az is '1e999', which is not a number"),
    ("\(header)1,2,3,4,5,6,x", "line 2: az is 'x', which is not a number"),
    ("\(header)#DIV/0!,2,3,4,5,6,7\n", "line 2: t is '#DIV/0!', which is not a number"),
    ("\(header),2,3,4,5,6,7\n", "line 2: t is empty; it must be a number of seconds"),
    (
      "\(header)1,2,,4,5,6,7\n",
      "line 2: gy is empty; give a sensor three numbers or three empty cells"
    ),
    ("\(header)1,2,3\n", "line 2: the row has only 3 of the header's 7 cells"),
    (
      "\(header)0,5,1,2,3,4,5,6\n",
      "line 2: the row has more cells than the header's 7; "
        + "decimal commas need semicolons between the cells"
    ),
    ("\(header)\(row)\n0.25,1,2,3,4,5,6\n", "line 3: time runs backward, from 0.5 to 0.25"),
    (
      "\(header)1790000000000,1,2,3,4,5,6\n",
      "line 2: t is 1790000000000, which looks like milliseconds; it must be in seconds"
    ),
  ]

  @Test(arguments: faults)
  func faultsAreNamed(text: String, message: String) {
    do {
      _ = try readTrace(Array(text.utf8))
      Issue.record("the trace was accepted")
    } catch {
      #expect(error.description == message)
    }
  }

  @Test(arguments: [("", ""), ("", ",,,,,,"), ("\"", " later=1\";;")])
  func whatTheDaemonKnewReadsBack(before: String, after: String) throws {
    var memory = EstimatorMemory()
    (memory.orientation, memory.bias) = (.leftUp, Vector3(0.001, -0.047, 0))
    (memory.isBiasMeasured, memory.gyroscopeIsStuck) = (true, true)
    var parser = TraceParser()
    let lines = [TraceWriter.header, before + memory.comment + after, Self.row, "# parallaxd:"]
    #expect(try lines.compactMap { try parser.parse(line: Array($0.utf8)) } == [sample])
    #expect(parser.memory == memory && MotionEstimator(memory: memory).memory == memory)
  }

  @Test(arguments: ["orientation=up", "bias=1:0:0", "bias=0:0", "bias=nan:0:0", "bias="])
  func aFaultyStartIsRefused(word: String) {
    #expect {
      try readTrace(Array("\(Self.header)# parallaxd: \(word)\n\(Self.row)\n".utf8))
    } throws: { "\($0)".contains("cannot be") }
  }
}
