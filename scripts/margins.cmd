@echo off
rem Runs a Spectral Margins command. In a checkout, it first builds the program if that is not done.
rem MARGINS_JAVA_OPTIONS passes options to Java, such as -Xmx8g.
setlocal
set "BASE=%~dp0"
set "JAR=%BASE%plugins\Spectral_Margins.jar"
if exist "%JAR%" goto run

set "BASE=%~dp0..\target\"
set "JAR=%BASE%Spectral_Margins.jar"
if exist "%JAR%" goto run
echo Building Spectral Margins. The first build downloads TensorFlow. 1>&2
call mvn -B -q -f "%~dp0..\pom.xml" -Dquick -Dmaven.test.skip package 1>&2
if errorlevel 1 exit /b 1

:run
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
"%JAVA%" %MARGINS_JAVA_OPTIONS% -cp "%JAR%;%BASE%lib\spectral-margins\base\*" org.spectralmargins.cli.Main %*
exit /b %ERRORLEVEL%
