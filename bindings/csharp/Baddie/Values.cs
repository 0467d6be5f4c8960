using System;
using System.Runtime.InteropServices;

namespace Baddie
{
    /// <summary>A column and a row, counted from 0,0 at the top left.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Cell
    {
        /// <summary>Names a cell.</summary>
        public Cell(int column, int row)
        {
            Column = column;
            Row = row;
        }

        /// <summary>Counted rightward.</summary>
        public int Column { get; }

        /// <summary>Counted downward.</summary>
        public int Row { get; }

        /// <summary>Such as <c>3,4</c>.</summary>
        public override string ToString() => FormattableString.Invariant($"{Column},{Row}");
    }

    /// <summary>A call was refused, and changed nothing. The message gives the cause and the fix.</summary>
    public sealed class BaddieException : Exception
    {
        internal BaddieException(Status status, string? message) : base(message) => Status = status;

        /// <summary>What kind of failure it is.</summary>
        public Status Status { get; }
    }

    /// <summary>
    /// Moves a body by one tick against your own terrain, and sets its velocity and footing. It is called many times a
    /// tick on bodies that are only imagined, so it must depend on nothing but its arguments and the terrain.
    /// </summary>
    /// <typeparam name="TMemory">Whatever else it remembers, in up to 256 bytes. All zeros must mean at rest.</typeparam>
    public delegate void StepFunction<TMemory>(ref Body body, ref TMemory memory, in Intent intent)
        where TMemory : unmanaged;

    /// <summary>A step function that remembers nothing but the body.</summary>
    public delegate void StepFunction(ref Body body, in Intent intent);
}
