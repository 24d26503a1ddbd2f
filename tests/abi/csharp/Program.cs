using System;

internal static class Program
{
    private static int Main(string[] arguments)
    {
        switch (arguments.Length > 0 ? arguments[0] : "")
        {
            case "layouts": Layouts.Print(); return 0;
            case "hashes": Together.PrintHashes(); return 0;
            case "tests": return Check.RunAll(typeof(Program).Assembly, Crumple.Library.Shutdown);
            default: Console.Error.WriteLine("Give layouts, hashes or tests."); return 2;
        }
    }
}
