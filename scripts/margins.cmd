@echo off
rem Runs a Spectral Margins command, and first builds the program if it is not built yet.
rem MARGINS_JAVA_OPTIONS passes options to Java, such as -Xmx8g.
setlocal
set "ROOT=%~dp0.."
set "JAR=%ROOT%\target\Spectral_Margins.jar"

if exist "%JAR%" goto run
echo Building Spectral Margins. The first build downloads TensorFlow. 1>&2
call mvn -B -q -f "%ROOT%\pom.xml" -Dquick -Dmaven.test.skip package 1>&2
if errorlevel 1 exit /b 1

:run
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
"%JAVA%" %MARGINS_JAVA_OPTIONS% -cp "%JAR%;%ROOT%\target\lib\*" org.spectralmargins.cli.Main %*
exit /b %ERRORLEVEL%
